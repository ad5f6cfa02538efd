"""The text of openapi.yaml. `make openapi` writes it."""

import json

import yaml

from evaldesk.api.app import create_app
from evaldesk.core.settings import Settings


def spec_text():
    app = create_app(Settings.from_env({"EVALDESK_LLM_BASE_URL": "http://127.0.0.1:9/v1"}), store=True)
    # Rounded, so that the example's last digits do not depend on the machine's maths library.
    spec = json.loads(app.test_client().get("/openapi.json").text, parse_float=lambda x: round(float(x), 6))
    return yaml.safe_dump(spec, sort_keys=False, allow_unicode=True, width=110)


if __name__ == "__main__":
    print(spec_text(), end="")
