import json

from hypothesis import given, settings
from hypothesis import strategies as st

from firmware.pieces import joined, json_pieces

TEXT = st.text(max_size=20) | st.text(min_size=3, max_size=6).map(lambda text: text * 50)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | TEXT,
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.lists(inner, max_size=2).map(lambda few: few * 17)
        | st.dictionaries(st.text(max_size=5), inner)
    ),
    max_leaves=8,
)


@settings(derandomize=True, deadline=None)
@given(VALUES)
def test_the_pieces_make_the_same_text_as_the_library(value):
    text = json.dumps(value, separators=(",", ":")).encode()
    assert b"".join(joined(json_pieces(value))) == text


def test_a_full_tables_wagers_and_a_text_in_pieces_need_no_long_piece():
    value = {"wagers": [(slot, 10**8, 1, 10, 0) for slot in range(96)], "markers": "m=4;" * 500}
    pieces = joined(json_pieces(value))
    quoted = joined(json_pieces({"statement": pieces}))
    assert max(map(len, pieces + quoted)) < 600
    assert json.loads(b"".join(quoted))["statement"].encode() == b"".join(pieces)
