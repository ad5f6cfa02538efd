import pytest
import yaml
from jsonschema import Draft202012Validator
from openapi_spec_validator import validate
from playwright.sync_api import expect
from runs import ROOT
from spec_file import spec_text

from evaldesk.api import samples

TEXT = (ROOT / "openapi.yaml").read_text(encoding="utf-8")
SPEC = yaml.safe_load(TEXT)


def test_the_spec_is_valid_and_current():
    validate(SPEC)
    assert spec_text() == TEXT, "openapi.yaml is stale: run make openapi"


@pytest.mark.parametrize(
    "route", ["score", "estimate", "reconcile", "verdict", "judge", "grade", "disagreement", "analyze"]
)
def test_each_example_works_and_its_answer_fits_the_spec(client, model, route):
    model.says(samples.JUDGE if route == "judge" else samples.VERDICT)
    operation = SPEC["paths"][f"/v1/{route}"]["post"]
    sent = operation["requestBody"]["content"]["application/json"]
    response = client.post(f"/v1/{route}", json=sent["example"])
    assert (response.status_code, response.json.get("ok", True)) == (200, True), response.json
    answer = operation["responses"]["200"]["content"]["application/json"]
    for schema, instance in ((sent["schema"], sent["example"]), (answer["schema"], response.json)):
        Draft202012Validator({**schema, "components": SPEC["components"]}).validate(instance)


def test_the_docs_page_scores_a_run_and_loads_nothing_from_outside(serve, page):
    server = serve()
    page.goto(f"{server.url}/docs")
    page.get_by_text("Score a run, and gate it").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"decision": "hold"', timeout=30_000)
    assert [url for url in page.asked if not url.startswith((server.url, "data:"))] == []
