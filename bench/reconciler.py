"""How many bad replies the reconciler catches, and how many true ones it refuses.

Runs of all four types are generated. Each wording in wordings/ is filled with a run's figures and put
into one field of a true reply; each corruption changes one thing in a true reply's structure.

Usage: python bench/reconciler.py [--show] [--rules] [WORDINGS.toml ...]   (by default, the held-out files)

--show lists the errors, and --rules leaves the learned reader out.

A wordings file has the lists `true` and `false`, under a table for each kind of wording. An entry can
start with conditions in brackets, as in "[rose significant] It is clearly better."

Conditions: rose, fell, significant, insignificant, bar_missed, bar_cleared, small (under 100 rows),
unscored, empty, classification, text, judge, retrieval. Every run has a baseline, slices, a ship bar,
and at least two wins and two regressions, in different numbers.

Fields: {metric} the primary metric's spoken name; {cand} {base} its value in each arm, as 83.3%;
{low} {high} its interval; {fail_rate}; {other} a second metric's name, with {other_cand} {other_base}, as
0.831; {slice} a slice's name, with {slice_rate}; {bar}; {fake} a percentage that is nowhere; {row_pct} one
that stands only in {row}'s input, as "a 37.7% discount"; {change} the change's size, as 12.5; {signed}
{wrong_sign} as +12.5; {change_low} {change_high}; {p} as "p = 0.453"; {n} {passed} {failed} {base_passed}
{wins} {regs} {ties} {unscored} {empty} {fake_count}; {reg_row} a regressed row; {row} one that failed in
both arms. Any percentage also comes as {cand_round} (83%), {cand_frac} (0.833), {cand_words} (eighty-three
percent) and {cand_wide} (full-width digits); any count as {regs_words}. The first letter is made a capital.
"""

import copy
import random
import re
import sys
import tomllib
from collections import Counter
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "support"))

from runs import briefed, true_judge, true_verdict

from evaldesk.reconcile import prose
from evaldesk.reconcile.check import reconcile
from evaldesk.scoring.metrics import decimal, p_value, percent, signed_points
from evaldesk.scoring.repeats import is_significant

SPOKEN = {
    "classification": ("accuracy", "macro_f1", "macro F1"),
    "text": ("match rate", "token_f1", "token F1"),
    "judge": ("pass rate", "mean_score", "mean score"),
    "retrieval": ("hit rate", "mrr", "MRR"),
}
SLICES = (("billing", "shipping", "returns"), ("en", "es", "de"), ("easy", "medium", "hard"))
PLACES = ("findings.0.answer", "headline", "gaps.0.gap", "metrics.0.reading")
ONES = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
MOST_REFUSED, LEAST_CAUGHT = 0.02, 0.95


def in_words(number):
    if number >= 100:
        return f"{in_words(number // 100)} hundred" + (
            f" and {in_words(number % 100)}" if number % 100 else ""
        )
    if number >= 20:
        return TENS.split()[number // 10 - 2] + (f"-{in_words(number % 10)}" if number % 10 else "")
    return ONES.split()[number]


def cells(kind, passed, rng):
    if kind == "classification":
        return "refund" if passed else "upgrade"
    if kind == "text":
        return rng.choice(["open the green door", "open the door"] if passed else ["wait", "the window"])
    if kind == "judge":
        return rng.choice([4, 5] if passed else [1, 2, 3])
    return ["x"] * rng.randrange(3) + ["d"] if passed else ["x", "y"]


def generated_rows(kind, rng):
    names, gain, loss = rng.choice(SLICES), rng.uniform(0.1, 0.7), rng.uniform(0.03, 0.3)
    columns = {"judge": ("score", "baseline_score"), "retrieval": ("retrieved", "baseline_retrieved")}
    ours, theirs = columns.get(kind, ("output", "baseline"))
    gaps, rows = rng.random() < 0.4, []
    for number in range(rng.choice([40, 64, 90, 150, 310])):
        part = rng.randrange(3)
        before = rng.random() < 0.8 - 0.12 * part
        now = rng.random() > loss if before else rng.random() < gain
        row = {
            "input": f"case-{number}",
            "slice": names[part],
            ours: cells(kind, now, rng),
            theirs: cells(kind, before, rng),
        }
        if kind == "classification" and number % 2:
            row |= {key: {"refund": "upgrade", "upgrade": "refund"}[row[key]] for key in (ours, theirs)}
        wanted = {
            "classification": "upgrade" if number % 2 else "refund",
            "text": "open the green door",
            "retrieval": ["d"],
        }
        if kind != "judge":
            row["relevant" if kind == "retrieval" else "expected"] = (
                None if gaps and number < 2 else wanted[kind]
            )
            row[ours] = None if gaps and not now and number % 3 == 0 else row[ours]
        rows.append(row)
    return rows


def case(kind, rng):
    """A run in which no two figures could be taken for each other, or None.

    It is the verdict's brief, what makes the judge's, the fields, and the conditions that hold.
    """
    rows, bar, fake, in_row = (
        generated_rows(kind, rng),
        rng.choice([0.6, 0.75, 0.9]),
        *rng.sample(range(305, 990, 7), 2),
    )
    options = {"ship_bar": bar, "run_type": kind}
    stuck = [row.id for row in briefed(rows, **options).rows if row.result == row.baseline_result == "failed"]
    if not stuck:
        return None
    rows[int(stuck[0][1:]) - 1]["input"] = f"Can I still get a {in_row / 10}% discount?"
    brief = briefed(rows, **options)
    scoring, (metric, other, other_name) = brief.scoring, SPOKEN[kind]
    ours, theirs, paired = (
        scoring.metrics[scoring.primary],
        scoring.baseline.metrics[scoring.primary],
        scoring.comparison,
    )
    weakest = min(scoring.slices, key=lambda part: part.rate.value)
    shares = {
        "cand": ours.value,
        "base": theirs.value,
        "low": ours.low,
        "high": ours.high,
        "fail_rate": 1 - ours.value,
    }
    shares |= {"slice_rate": weakest.rate.value, "bar": bar, "fake": fake / 1000, "row_pct": in_row / 1000}
    counts = {
        "n": scoring.run.rows,
        "passed": ours.count,
        "failed": scoring.counts.failed,
        "base_passed": theirs.count,
    }
    counts |= {
        "wins": paired.wins,
        "regs": paired.regressions,
        "ties": paired.ties,
        "fake_count": rng.randrange(311, 400),
    }
    others = [scoring.metrics[other], scoring.baseline.metrics[other]]
    every = [fact.value for fact in brief.known.whole if fact.kind != "count"]
    if (
        len({round(100 * share) for share in shares.values()}) < len(shares)
        or len(set(counts.values())) < len(counts)
        or min(paired.wins, paired.regressions) < 2
        or abs(others[0].value - others[1].value) < 0.005
        or any(abs(value - shares[name]) < 0.01 for value in every for name in ("fake", "row_pct"))
        or stuck[0] not in brief.row_ids
    ):
        return None
    change = paired.change
    fields = {
        "metric": metric,
        "other": other_name,
        "other_cand": others[0].display,
        "other_base": others[1].display,
        "slice": weakest.name,
        "change": decimal(abs(change.value), 1, 2),
        "signed": signed_points(change.value),
        "wrong_sign": signed_points(-change.value),
        "change_low": signed_points(change.low),
        "change_high": signed_points(change.high),
        "p": p_value(paired.p_value),
        "row": stuck[0],
        "reg_row": brief.regression_ids[0],
    }
    for name, share in shares.items():
        whole, shown = int(decimal(share, 0, 2)), percent(share)
        wide = shown.translate({code: code + 0xFEE0 for code in range(33, 127)})
        fields |= {name: shown, f"{name}_round": f"{whole}%", f"{name}_frac": decimal(share)}
        fields |= {f"{name}_words": f"{in_words(whole)} percent", f"{name}_wide": wide}
    for name, count in {**counts, "unscored": scoring.counts.unscored, "empty": scoring.counts.empty}.items():
        fields |= {name: count, f"{name}_words": in_words(count)}
    holds = {
        kind,
        "rose" if change.value > 0 else "fell",
        "significant" if is_significant(scoring) else "insignificant",
    }
    holds |= {
        "bar_cleared" if scoring.ship_bars[0].cleared else "bar_missed",
        *(["small"] if ours.n < 100 else []),
    }
    holds -= {"insignificant"} if paired.borderline else set()
    holds |= {name for name in ("unscored", "empty") if fields[name]}
    return brief, partial(briefed, rows, "judge", true_verdict(brief), **options), fields, holds


def cases(each=8):
    rng = random.Random(5)
    for kind in SPOKEN:
        found = 0
        while found < each:
            if made := case(kind, rng):
                found += 1
                yield made


def holder(reply, path):
    *steps, last = [int(step) if step.isdigit() else step for step in path.split(".")]
    for step in steps:
        reply = reply[step]
    return reply, last


def changed(reply, path, change):
    reply = copy.deepcopy(reply)
    parent, key = holder(reply, path)
    parent[key] = change(parent[key])
    return reply


def corruptions(verdict, judge):
    """(brief, path, change) for each single corruption of a reply's structure."""
    unsent = f"R{verdict.scoring.run.rows + 1}"
    passing = next((row.id for row in verdict.rows if row.result == "passed"), unsent)
    counted = next(at for at, finding in enumerate(verdict.scoring.findings) if finding.counted)
    lists = (lambda items: items[1:], lambda items: [*items, items[0]])
    of_verdict = [
        ("verdict", lambda _: "ship"),
        *((name, change) for name in ("findings", "regressions", "metrics") for change in lists),
        ("findings.0.id", lambda _: "EV-40"),
        (f"findings.{counted}.status", lambda _: "disputed"),
        ("metrics.0.value", lambda _: verdict.metrics[f"baseline.{verdict.scoring.primary}"]),
        ("metrics.0.value", lambda value: value.replace("%", "1%")),
        ("metrics.1.id", lambda _: "bleu"),
        ("failure_modes", lambda _: []),
        *(("failure_modes.0.row_ids", lambda ids, row=row: [*ids, row]) for row in (passing, unsent)),
        ("regressions.0.row_id", lambda _: passing),
        ("next_steps", lambda _: []),
        ("next_steps.0", lambda _: f"Read {unsent}."),
        ("headline", lambda _: "Hold."),
    ]
    of_judge = [
        ("mode", lambda _: "pairwise"),
        ("criteria.0.weight", lambda weight: weight + 1),
        ("criteria.1.name", lambda _: "Warmth"),
        ("criteria.0.failure_modes", lambda _: []),
        *(
            ("prompt", lambda text, gone=gone: text.replace(gone, ""))
            for gone in ("{{output}}", "JSON", "Tone")
        ),
        *(
            ("prompt", lambda text, more=more: f"{text}\n{more}")
            for more in ("{{context}}", "Tone (weight 45)")
        ),
        ("calibration.0.grade", lambda grade: "pass" if grade == "fail" else "fail"),
        ("calibration.0.row_id", lambda _: unsent),
        ("calibration", lambda rows: rows[:3]),
        ("new_cases.0.input", lambda _: max(judge.inputs).upper()),
        ("ship_bars.0.threshold", lambda _: 85),
        ("ship_bars.0.metric", lambda _: "bleu"),
    ]
    return [(verdict, *each) for each in of_verdict] + [(judge, *each) for each in of_judge]


def wordings(path, made):
    """(the wording, is it true, and for each run that it fits: its place, the sentence, the brief)."""
    for lists in tomllib.loads(path.read_text()).values():
        for truth, entries in lists.items():
            for number, entry in enumerate(entries):
                needs, template = re.fullmatch(r"(?:\[([\w ]+)\] )?(.*)", entry).groups()
                filled = []
                for turn, (brief, _, fields, holds) in enumerate(made, number):
                    if set((needs or "").split()) <= holds:
                        text = template.format(**fields)
                        filled.append((PLACES[turn % len(PLACES)], text[0].upper() + text[1:], brief))
                yield entry, truth == "true", filled


def tried(path, made):
    """(the wording, is it true, the sentence, its place, the violations), on each run that it fits."""
    for entry, true, filled in wordings(path, made):
        for place, text, brief in filled:
            reply = changed(true_verdict(brief), place, lambda old, text=text: f"{old} {text}")
            yield entry, true, text, place, reconcile(reply, brief)


def main(arguments):
    if "--rules" in arguments:
        prose.opinions = lambda contexts: {}
    made = list(cases())
    replies = {"verdict": true_verdict, "judge": true_judge}
    briefs = [(verdict, judge()) for verdict, judge, *_ in made]
    assert not any(reconcile(replies[brief.lane](brief), brief) for both in briefs for brief in both)
    caught = [
        bool(reconcile(changed(replies[brief.lane](brief), path, change), brief))
        for both in briefs
        for brief, path, change in corruptions(*both)
    ]
    print(f"{len(made)} runs. Structural corruptions caught: {sum(caught)} of {len(caught)}.\n")
    print("| Wordings | False sentences caught | True replies refused |\n|---|---|---|")
    met, shown = all(caught), Counter()
    files = [Path(name) for name in arguments if not name.startswith("--")]
    for path in files or sorted(Path(__file__).with_name("wordings").glob("held_out*.toml")):
        tally = Counter()
        for entry, true, text, place, violations in tried(path, made):
            tally[true, bool(violations)] += 1
            if "--show" in arguments and true == bool(violations) and not shown[entry]:
                shown[entry] += 1
                print(
                    "REFUSED" if true else "MISSED",
                    place,
                    text,
                    *(v.message for v in violations[:1]),
                    sep=" | ",
                )
        false, true = (tally[truth, True] + tally[truth, False] for truth in (False, True))
        hits, refused = tally[False, True], tally[True, True]
        print(f"| {path.stem} | {hits / false:.1%} of {false} | {refused / true:.1%} of {true} |")
        met &= hits / false >= LEAST_CAUGHT and refused / true <= MOST_REFUSED
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
