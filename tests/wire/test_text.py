import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ono99lan.clean_text import clean, folded
from ono99lan.model.table import Listing
from ono99lan.wire.messages import Said
from ono99lan.wire.txt import from_txt, to_txt

LISTING = Listing(bytes(16), "Zoë's 🎲 a.b", 2, 8, "classic", True, False)


def record(listing, **changes):
    return {key.encode(): value.encode() for key, value in (to_txt(listing) | changes).items()}


@pytest.mark.parametrize(
    ("text", "cleaned"),
    [
        ("\x1b[31mAnn\x07", "[31mAnn"),
        ("a\r\nb\tc\u2028d", "a b c d"),
        ("\u202eevil\u2066", "evil"),
        ("lone\ud800", "lone"),
        ("e\u0301", "é"),
        ("\u200d \u200c", ""),
        ("x" + "\u0338" * 50, "x" + "\u0338" * 4),
        ("<b>&amp; <3 {0} %s", "<b>&amp; <3 {0} %s"),
        ("می\u200cخواهم 👩\u200d🚀", "می\u200cخواهم 👩\u200d🚀"),
    ],
)
def test_text_stays_text(text, cleaned):
    assert clean(text, 100) == cleaned
    assert Said(text[:24], text).text == cleaned


@given(st.text(st.characters(exclude_categories=())))
def test_cleaned_text_is_short_printable_and_can_be_sent(text):
    cleaned = clean(text, 24)
    assert len(cleaned.encode().decode()) <= 24
    assert not {unicodedata.category(char) for char in cleaned} & {"Cc", "Zl", "Zp"}


def test_names_compare_whatever_their_case_and_spacing():
    assert folded("  ANN’S  Table") == folded("ann's table") != folded("anna's table")


def test_a_listing_survives_its_txt_record():
    assert from_txt(record(LISTING, later="key")) == LISTING


def test_the_longest_name_fits_an_entry():
    longest = Listing(bytes(16), "🎲" * 40, 0, 8, "classic", False, False)
    assert max(len(key) + 1 + len(value) for key, value in record(longest).items()) <= 255


@pytest.mark.parametrize("change", [{"id": "zz"}, {"id": "00"}, {"players": "-1"}, {"edition": "\x1b[2J"}])
def test_a_senseless_record_is_no_table(change):
    assert from_txt(record(LISTING, **change)) is None


@given(st.dictionaries(st.sampled_from(sorted(record(LISTING))), st.none() | st.binary(max_size=255)))
def test_any_record_gives_a_clean_listing_or_none(changes):
    listing = from_txt(record(LISTING) | changes)
    assert listing is None or (0 < len(listing.name) <= 40 and "\x1b" not in listing.name)
