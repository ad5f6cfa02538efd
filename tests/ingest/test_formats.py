"""Any table scores the same however it was saved, and nothing that is sent gives a 500."""

import csv
import gzip
import io
import json

import openpyxl
import pandas
import pytest
import tools
from hypothesis import given, settings
from hypothesis import strategies as st
from runs import ROUTING, counts
from tools import as_csv, as_json, as_jsonl, as_zip

from evaldesk import EvaldeskError, score
from evaldesk.ingest.archives import zstd


def lines(rows):
    return [list(rows[0]), *(list(row.values()) for row in rows)]


def workbook(**sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


def markdown(rows):
    header, *body = [[str(c).replace("|", "\\|").replace("\n", "<br>") for c in line] for line in lines(rows)]
    return "".join(f"| {' | '.join(line)} |\n" for line in (header, ["---"] * len(header), *body)).encode()


def frame(orient):
    return lambda rows: pandas.DataFrame(rows).to_json(orient=orient).encode()


WRITERS = {
    "csv": lambda rows: as_csv(lines(rows)),
    "semicolons": lambda rows: as_csv(lines(rows), delimiter=";", lineterminator="\r\n"),
    "tsv": lambda rows: as_csv(lines(rows), delimiter="\t"),
    "utf-16": lambda rows: as_csv(lines(rows)).decode().encode("utf-16"),
    "title": lambda rows: b"\xef\xbb\xbfEval of Friday\r\n\r\n" + as_csv(lines(rows)),
    "jsonl": as_jsonl,
    "json": as_json,
    "nested": lambda rows: as_json({"meta": {"tags": [{"k": 1}]}, "data": {"items": rows}}),
    "by column": lambda rows: as_json({name: [row[name] for row in rows] for name in rows[0]}),
    "lists": lambda rows: as_json(lines(rows)),
    **{f"pandas {orient}": frame(orient) for orient in ("columns", "split", "index", "table")},
    "markdown": markdown,
    "gzip": lambda rows: gzip.compress(as_jsonl(rows)),
    "zstd": lambda rows: zstd.compress(as_csv(lines(rows))),
    "zip": lambda rows: as_zip([("run.csv", as_csv(lines(rows)))], 8),
    "xlsx": lambda rows: workbook(notes=[["Made on Friday"]], run=[[], *lines(rows)]),
}
TEXT = st.lists(
    st.sampled_from(["a", "B", "é", "日本", "2", "None", ",", ";", "|", '"', "'", " ", "\n", "\t", "-"]),
    max_size=6,
).map("".join)
CELLS = {"slice": st.sampled_from(["en", "es"]), "expected": TEXT, "output": TEXT, "baseline": TEXT}
JUDGED = {"output": TEXT, "score": st.sampled_from([1, 3.5, 4, 5, ""]), "baseline_score": st.integers(1, 5)}
TABLES = st.one_of(
    st.lists(st.tuples(*cells.values()), min_size=2, max_size=8).map(
        lambda rows, cells=cells: [
            {"input": f"q{n}", **dict(zip(cells, row, strict=True))} for n, row in enumerate(rows)
        ]
    )
    for cells in (CELLS, JUDGED)
)


def figures(source):
    scoring = score(source)
    return [scoring[key] for key in ("counts", "metrics", "comparison", "slices", "classes", "gate")]


@pytest.mark.parametrize("name", WRITERS)
def test_any_table_scores_the_same_in_each_format(name):
    @settings(max_examples=15 if name == "xlsx" else 60)
    @given(TABLES)
    def check(rows):
        assert figures(WRITERS[name](rows)) == figures(rows)

    check()


SEEDS = [
    ROUTING,
    gzip.compress(ROUTING),
    tools.promptfoo_csv(),
    tools.promptfoo_csv(old=True),
    tools.inspect_archive("candidate", 93),
    markdown([{"retrieved": "['a', 'b']", "relevant": "a"}]),
]
DAMAGED = st.builds(
    lambda data, at, gap, new: data[: at % len(data)] + new + data[at % len(data) + gap :],
    st.sampled_from(SEEDS),
    st.integers(0, 10_000),
    st.integers(0, 40),
    st.binary(max_size=8),
)


def test_arbitrary_bytes_never_give_a_500(client):
    @settings(max_examples=500)
    @given(st.binary() | st.text().map(str.encode) | DAMAGED)
    def check(data):
        assert client.post("/v1/score", data=data).status_code in (200, 413, 422)

    check()


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        if not isinstance(key, int) or key == 0:
            yield from places(value[key])


@pytest.mark.parametrize(
    "export",
    [
        tools.promptfoo_results(),
        tools.inspect_log("candidate"),
        tools.inspect_log("candidate", old=True),
        tools.deepeval_run("candidate"),
        tools.pydantic_report("candidate"),
        tools.lm_eval_samples("candidate"),
    ],
)
def test_an_export_with_any_field_of_the_wrong_kind_gives_no_500(client, export):
    for holder, key in list(places(export)):
        right = holder[key]
        for wrong in (None, "x", -7, 1e300, [], [[1]], [{"a": []}], {"a": {}}):
            holder[key] = wrong
            assert client.post("/v1/score", data=json.dumps(export)).status_code in (200, 422), (key, wrong)
        holder[key] = right


def test_a_field_is_addressed_by_its_dotted_path():
    rows = [{"case": {"gold": "a"}, "reply": {"choices": [{"text": text}]}} for text in "aab"]
    columns = {"expected": "case.gold", "output": "reply.choices.0.text"}
    assert counts(score({"job": {"items": rows}}, columns=columns)) == (2, 1, 0, 0)


def test_lists_and_sheets_can_be_arms():
    arms = {
        arm: [{"id": c["id"], "expected": c["right"], "output": c["said"]} for c in tools.cases(arm)]
        for arm in tools.PASSES
    }
    listed = {"runs": [{"name": arm, "rows": rows} for arm, rows in arms.items()]}
    for source in (arms, listed, workbook(**{arm: lines(rows) for arm, rows in arms.items()})):
        assert [score(source)["comparison"][key] for key in ("wins", "regressions")] == [2, 1]
    with pytest.raises(EvaldeskError, match="monday; friday"):
        score(dict(zip(("monday", "friday"), arms.values(), strict=True)))


def test_a_body_can_be_compressed_on_its_way(client):
    body = gzip.compress(as_json({"run": ROUTING.decode(), "options": {"ship_bar": 0.5}}))
    answer = client.post("/v1/score", data=body, headers={"Content-Encoding": "gzip"})
    assert answer.json == score(ROUTING, ship_bar=0.5)
    assert "cut short" in client.post("/v1/score", data=gzip.compress(ROUTING)[:-9]).json["detail"]


def far_corners():
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"], book.active["XFD1048576"] = "score", 1
    book.save(out)
    return out.getvalue()


@pytest.mark.parametrize(
    ("limit", "most", "body"),
    [
        ("BYTES", 5000, lambda: gzip.compress(b"score\n" + b"1" * 5000)),
        ("BYTES", 5000, lambda: as_zip([("a", b"1" * 3000), ("b", b"1" * 3000)])),
        ("BYTES", 10**6, far_corners),
        ("ROWS", 3, lambda: b"score\n" + b"1\n" * 4),
        ("ROWS", 3, lambda: as_jsonl([{"score": 1}] * 4)),
        ("ROWS", 3, lambda: as_json({"run": [{"score": 1}] * 4})),
        ("ROWS", 3, lambda: workbook(run=[["score"], *[[1]] * 50])),
        ("COLUMNS", 3, lambda: b"score,a,b,c\n1,1,1,1\n"),
        ("CELLS", 50, lambda: as_jsonl({"score": 1, f"k{n}": 1} for n in range(8))),
        ("DEPTH", 64, lambda: b'[{"score": ' + b"[" * 10_000 + b"]" * 10_000 + b"}]"),
        ("LABELS", 2, lambda: b"expected,output\na,a\nb,b\nc,c\n"),
        ("TOKENS", 9, lambda: b"expected,output\na b," + "日".encode() * 10),
    ],
)
def test_a_limit_is_named(client_with, limit, most, body):
    response = client_with(**{f"EVALDESK_MAX_{limit}": str(most)}).post("/v1/score", data=body())
    assert response.status_code in (413, 422)
    assert f"EVALDESK_MAX_{limit}" in response.json["detail"]


def test_what_is_at_a_limit_or_inside_a_string_is_not_over_it(client_with):
    client = client_with(EVALDESK_MAX_ROWS="3", EVALDESK_MAX_DEPTH="2")
    rows = [{"score": 1, "output": '\\" [[[[{}{}{}{} \\'}] * 3
    assert client.post("/v1/score", data=as_json(rows)).json["run"]["rows"] == 3


@pytest.mark.parametrize("method", [8, 93])
def test_a_member_larger_than_it_declares_is_not_inflated(client, method):
    body = as_zip([("run.csv", b"score\n" + b"1\n" * 10**6)], method, declared=100)
    assert "damaged" in client.post("/v1/score", data=body).json["detail"]


CLEAN = "question,slice,score\nWhy?,café,0.9\nHow?,café,0.25\nWho?,bar,0.5\n"


@pytest.mark.parametrize(
    "saved",
    [
        f"```csv\n{CLEAN}```\n",
        CLEAN.replace("score\n", "score\n,,(0-1)\n"),
        CLEAN.replace("0.25", "０．２５"),
        *(CLEAN.replace("How?,café", f"How?,{name}") for name in ("CAFÉ", "cafe\u0301", "café.", "ｃａｆé")),
        CLEAN.replace(",", ";").replace("0.", "0,").replace("\n", "\r"),
        CLEAN.replace("0.25", "25%") + "\n,,\nTotal,,1.65\n",
        "// exported on Friday\n" + as_jsonl(pandas.read_csv(io.StringIO(CLEAN)).to_dict("records")).decode(),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_as_people_save_it_scores_as_the_clean_one(saved, encoding):
    assert figures(saved.encode(encoding)) == figures(CLEAN.encode("windows-1252"))


def test_a_promptfoo_csv_with_its_columns_shuffled_is_refused():
    shuffled = as_csv(row[::-1] for row in csv.reader(io.StringIO(tools.promptfoo_csv().decode())))
    with pytest.raises(EvaldeskError, match="keep the columns in their order"):
        score(shuffled)
