import json

from hypothesis import given, settings
from hypothesis import strategies as st

from evaldesk.ingest.lists import read_ids, read_plain_ids

IDS = st.lists(st.text("ab7.0 ,[]'\"\\\té", max_size=4) | st.sampled_from(["d1", "d2"]), max_size=3)
STYLES = (json.dumps, repr, lambda ids: json.dumps(ids, separators=(",", ":"), ensure_ascii=False))
CELLS = st.none() | st.text("a[]\"', ", min_size=1, max_size=9).filter(lambda cell: cell == cell.strip())


@settings(max_examples=1500)
@given(st.lists(IDS, min_size=1, max_size=3), st.sampled_from(STYLES), st.lists(CELLS, max_size=1))
def test_the_quick_reader_of_ids_agrees_with_the_careful_one_or_gives_up(lists, style, odd):
    cells = [*map(style, [["d1", "d2"], *lists]), *odd]
    if (quick := read_plain_ids(cells)) is not None:
        assert (
            list(quick) == quick[:] == [quick[row] for row in range(len(cells))] == list(map(read_ids, cells))
        )


def test_usual_lists_take_the_quick_way():
    for style in STYLES:
        cells = [style(["d1", "doc 2"]), None, "[]", style(["d3"])]
        assert list(read_plain_ids(cells)) == [("d1", "doc 2"), (), (), ("d3",)]
