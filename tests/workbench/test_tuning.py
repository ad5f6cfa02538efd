import json
import zlib
from pathlib import Path

import pytest
from evals import PROMPT, asked, number_in, write_eval
from scripted import by_prompt, raw

from evaldesk.workbench.tuning.search import proposal_in


def tuned(command, model, proposals, answer, *flags):
    waiting = iter(proposals)
    model.says(
        by_prompt(lambda prompt: next(waiting, "") if prompt.startswith("You improve") else answer(prompt))
    )
    done = command("tune", "eval.toml", "--json", "--prompt-file", "best.txt", *flags)
    assert done.exit_code == 0, done.stderr
    return json.loads(done.stdout)


def planted(prompt):
    return "ab"[number_in(prompt) % 2] if "by parity" in prompt else "a"


def test_a_planted_better_prompt_is_found_and_shown_on_rows_that_tuning_never_saw(command, model):
    write_eval(".", 50)
    found = tuned(
        command,
        model,
        ["```\nPlease route: {{input}}\n```", "```text\nRoute by parity: {{input}}\n```"],
        planted,
    )
    assert (found["gain_shown"], Path("best.txt").read_text()) == (True, "Route by parity: {{input}}\n")
    assert (found["held_out"]["metrics"]["accuracy"]["value"], found["held_out"]["comparison"]["paired"]) == (
        1,
        20,
    )
    searching, testing = asked(model)[:-40], asked(model)[-40:]
    assert [
        prompt
        for prompt in testing
        if any(f"case {number_in(prompt)}\n" in f"{each}\n" for each in searching)
    ] == []
    start, _, best = (candidate["run"] for candidate in found["candidates"])
    assert json.loads(command("runs", "compare", best, start, "--json").stdout)["gate"]["decision"] == "ship"
    assert found["usage"]["cost_micro_usd"] == 4000 * len(model.requests)


def test_the_luckiest_of_equal_prompts_shows_no_gain(command, model):
    write_eval(".", 60)
    found = tuned(
        command,
        model,
        [f"Try {n}: {{{{input}}}}" for n in range(6)],
        lambda text: "ab"[zlib.crc32(text.encode()) // 7 % 2],
    )
    rates = [candidate["rate"]["value"] for candidate in found["candidates"]]
    assert (max(rates) > rates[0], found["held_out"] is not None) == (True, True)
    assert (
        found["gain_shown"],
        found["message"].startswith("No gain is shown."),
        Path("best.txt").exists(),
    ) == (False, True, False)


def test_a_judges_prompt_is_tuned_to_people(command, model):
    rows = [
        {"input": f"case {n}", "output": "an answer", "human": "pass" if n % 2 else "fail"} for n in range(50)
    ]
    write_eval(
        ".", 0, 'graders = [{name = "mine", prompt = "Judge {{input}}: {{output}}"}]\n[tune]\ngrader = "mine"'
    )
    Path("cases.jsonl").write_text(json.dumps(rows))

    def judge(prompt):
        return {"reason": "So.", "verdict": "pass" if planted(prompt) == "b" else "fail"}

    found = tuned(command, model, ["Judge by parity {{input}}"], judge)
    assert (found["gain_shown"], found["best_prompt"]) == (
        True,
        "Judge by parity {{input}}\n\noutput: {{output}}",
    )


def test_the_budget_holds_and_leaves_room_for_the_test(command, model):
    write_eval(".", 50, f"{PROMPT}max_output_tokens = 300\n[tune]\nproposals = 50")
    proposals = [f"Route by parity, mostly {n}: {{{{input}}}}" for n in range(50)]
    found = tuned(
        command,
        model,
        proposals,
        lambda prompt: "x" if number_in(prompt) % 10 == 0 else planted(prompt),
        "--max-cost",
        "1",
    )
    assert (found["gain_shown"], "max_cost" in found["message"], 4000 * len(model.requests) <= 10**6) == (
        True,
        True,
        True,
    )


def test_a_reflection_that_fails_ends_the_search_at_once(command, model):
    write_eval(".", 10)
    found = tuned(command, model, [raw(401, "no")] * 9, planted)
    assert ("ended early" in found["message"], len(model.requests)) == (True, 7)


@pytest.mark.parametrize("reply", ["Say {{expected}} to {{input}}", "Route {input}", "``````"])
def test_a_proposal_that_could_leak_or_lose_the_input_is_refused(reply):
    assert proposal_in(reply, ["input"]) is None
