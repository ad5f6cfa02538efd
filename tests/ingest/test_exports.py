import pytest
import tools
from runs import codes, counts
from tools import as_json, as_jsonl

from evaldesk import EvaldeskError, score


def both(write):
    return write("candidate"), write("baseline")


EXPORTS = {
    "promptfoo json": (as_json({"results": {"results": tools.promptfoo_results()}}), None),
    "promptfoo jsonl": (as_jsonl(tools.promptfoo_results()), None),
    "promptfoo old-json": (as_json({"results": tools.promptfoo_results(old=True), "table": {}}), None),
    "promptfoo csv": (tools.promptfoo_csv(), None),
    "promptfoo old-csv": (tools.promptfoo_csv(old=True), None),
    "inspect json": both(lambda arm: as_json(tools.inspect_log(arm))),
    "inspect older": both(lambda arm: as_json(tools.inspect_log(arm, old=True))),
    "inspect zstd": both(lambda arm: tools.inspect_archive(arm, 93)),
    "inspect deflate": both(lambda arm: tools.inspect_archive(arm, 8)),
    "deepeval json": both(lambda arm: as_json(tools.deepeval_run(arm))),
    "deepeval older": both(lambda arm: as_json({"testRunData": tools.deepeval_run(arm, old=True)})),
    "pydantic-evals json": both(lambda arm: as_json(tools.pydantic_report(arm))),
    "lm-eval jsonl": both(lambda arm: as_jsonl(tools.lm_eval_samples(arm))),
    "lm-eval older": both(lambda arm: as_json(tools.lm_eval_samples(arm, old=True))),
    "ragas csv": both(tools.ragas_csv),
    "ragas old-csv": both(lambda arm: tools.ragas_csv(arm, old=True)),
}


@pytest.mark.parametrize("name", EXPORTS)
def test_every_export_gives_the_tools_own_counts(name):
    scoring = score(*EXPORTS[name], include_rows=True)
    assert (scoring["run"]["format"], counts(scoring)) == (name.split()[0], (6, 2, 0, 0))
    assert [scoring["comparison"][key] for key in ("paired", "wins", "regressions")] == [8, 2, 1]
    (row,) = [row for row in scoring["rows"] if row["change"] == "regression"]
    assert (row["input"], row["baseline"], row["output"]) == ("Question 6?", "no", "maybe")
    slices = {part["name"]: part["rate"]["count"] for part in scoring["slices"]}
    assert slices == ({} if "csv" in name or "old-json" in name else {"free": 4, "paid": 2})


def refusal(*sources, **options):
    with pytest.raises(EvaldeskError) as raised:
        score(*sources, **options)
    return raised.value


def test_arms_are_never_told_apart_by_order_or_by_the_prompts_words():
    results = tools.promptfoo_results(("small", "large"))
    error = refusal(results)
    assert (error.code, len(error.extra["arms"])) == ("ambiguous_arms", 2)
    assert score(results, candidate_arm="large")["comparison"]["wins"] == 2
    assert score(results, baseline_arm="large")["comparison"]["wins"] == 1
    assert score(results, candidate_arm="large", baseline_arm="")["comparison"] is None
    assert score(results, results, candidate_arm="large", baseline_arm="small")["comparison"]["wins"] == 2
    assert refusal(results, candidate_arm="huge").code == "invalid_option"
    assert refusal(results, candidate_arm="large", baseline_arm="large").code == "invalid_option"


def test_a_provider_error_is_empty_and_a_failed_assertion_is_not():
    results = tools.promptfoo_results()
    results[2] |= {"success": False, "failureReason": 2, "error": "429", "response": None}
    assert counts(score(results)) == (5, 3, 0, 1)


def test_promptfoo_passes_without_assertions_are_not_believed():
    unchecked = {"success": True, "failureReason": 0, "gradingResult": {"reason": "No assertions"}}
    scoring = score([result | unchecked for result in tools.promptfoo_results()])
    assert (scoring["run"]["type"], counts(scoring)) == ("classification", (6, 2, 0, 0))


def test_the_caller_can_overrule_the_tool():
    results = tools.promptfoo_results()
    assert counts(score(results, pass_mark=0.7))[0] == 8
    assert score(results, run_type="classification")["metrics"]["accuracy"]["count"] == 6
    assert len(score(results, columns={"slice": "testCase.metadata.tier"})["slices"]) == 2


def test_deepevals_thresholds_and_directions_are_its_own():
    run = tools.deepeval_run("candidate")
    columns = {column["name"]: column for column in score(run)["scores"]}
    assert columns["Faithfulness"]["metrics"]["pass_rate"]["count"] == 6
    assert columns["Toxicity"]["scale"] == {"low": 0, "high": 1, "pass_mark": 0.5, "lower_is_better": True}
    assert counts(score(run, columns={"score": "Toxicity"}))[0] == 8


def test_a_metric_that_errored_leaves_its_row_unscored():
    run = tools.deepeval_run("candidate")
    run["testCases"][0]["success"] = False
    run["testCases"][0]["metricsData"][0] = {"name": "Faithfulness", "success": False, "error": "timeout"}
    assert counts(score(run)) == (5, 2, 1, 0)


def test_a_skipped_regression_blocks_the_gate_though_the_numbered_names_moved():
    run = tools.deepeval_run("candidate")
    del run["testCases"][6]
    run["testCases"][6]["name"] = "test_case_6"
    scoring = score(run, tools.deepeval_run("baseline"))
    assert (codes(scoring, "high"), scoring["unpaired"][0]["input"]) == (["unpaired_rows"], "Question 6?")


def test_a_metric_that_only_one_arm_has_is_named():
    before = tools.deepeval_run("baseline")
    for case in before["testCases"]:
        del case["metricsData"][1]
    scoring = score(tools.deepeval_run("candidate"), before)
    assert scoring["comparison"]["paired"] == 8
    assert any('Only one arm has "Toxicity"' in note for note in scoring["run"]["notes"])


def test_samples_that_a_stopped_eval_never_reached_are_misses():
    log = tools.inspect_log("candidate")
    assert counts(score({**log, "status": "cancelled", "samples": log["samples"][:5]})) == (5, 3, 0, 3)


def test_a_task_that_raised_is_a_miss():
    report = tools.pydantic_report("candidate")
    case = report["cases"].pop(0)
    report["failures"] = [{"name": case["name"], "inputs": case["inputs"], "error_message": "boom"}]
    assert counts(score(report)) == (5, 3, 0, 1)


def test_lm_evals_filters_are_scores_of_one_row():
    samples = tools.lm_eval_samples("candidate")
    scoring = score([*samples, *({**s, "filter": "loose", "exact_match": 1.0} for s in samples)])
    passes = {column["name"]: column["metrics"]["pass_rate"]["count"] for column in scoring["scores"]}
    assert (scoring["run"]["rows"], passes) == (8, {"exact_match.none": 6, "exact_match.loose": 8})


def test_the_tool_gives_the_scale_so_all_ones_are_clear():
    assert "scale_unclear" not in codes(
        score(tools.ragas_csv("candidate"), columns={"score": "faithfulness"})
    )


def long_table(column, names):
    return [
        {"input": c["question"], column: name, "expected": c["right"], "output": c["said"]}
        for arm, name in zip(tools.PASSES, names, strict=True)
        for c in tools.cases(arm)
    ]


def test_a_row_for_each_case_and_system_is_never_pooled_unasked():
    assert score(long_table("variant", ("control", "v2")))["comparison"]["wins"] == 2
    rows = long_table("model", ("small", "large"))
    assert refusal(rows).code == "ambiguous_arms"
    assert score(rows, candidate_arm="large")["run"]["arms"] == {"candidate": "large", "baseline": "small"}
    assert counts(score(rows, columns={"arm": ""}))[0] == 11
    assert score(long_table("who", ("old", "new")), columns={"arm": "who"})["comparison"]["wins"] == 2
