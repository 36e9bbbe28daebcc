"""Every page and dialog at 80 by 24, in each language and in a made-up one."""

import pytest

from ono99lan.player.laptop import phones
from ono99lan.text.language import ENGLISH
from ono99lan.ui.screen.dialogs import language as language_dialog
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas
from tests.support.languages import english_in, watch_for_cut_text
from tests.support.tours import TOURS, top

pytestmark = pytest.mark.no_cover


def frames(screen, with_help):
    """The screen as it is, and with the focus on each thing that has a help."""
    page, shown = top(screen), [screen.text]
    focus = page.focus
    for spot in page.spots if with_help else ():
        if spot.name and spot.help:
            # The menu keeps its first item in focus until it is steered.
            page.focus, page._steered = spot.name, True
            shown.append(screen.text)
    page.focus, page._steered = focus, False
    return shown


@pytest.mark.parametrize("tour", TOURS)
def test_nothing_is_cut_off_and_no_shortcuts_collide(simulated, monkeypatch, language, tour):
    cut = watch_for_cut_text(monkeypatch)
    tour(simulated, lambda screen, with_help=True: frames(screen, with_help))
    assert sorted(cut) == []


@pytest.mark.parametrize("tour", TOURS)
def test_no_english_is_left_in_a_made_up_language(simulated, monkeypatch, made_up, tour):
    monkeypatch.setattr(language_dialog, "language_names", lambda: {"en": "1", "xx": "2"})
    monkeypatch.setattr(phones, "_LETTERS", "0123456789")
    english = {}

    def look(screen, with_help=True):
        for text in frames(screen, with_help):
            english.update(dict.fromkeys(english_in(text), text))

    tour(simulated, look)
    assert not english, f"{[*english]}\n{next(iter(english.values()))}"


def test_the_check_for_cut_text_finds_each_kind(monkeypatch):
    cut, canvas = watch_for_cut_text(monkeypatch), Canvas(10, 3, None, ENGLISH)
    canvas.line(Box(0, 0, 4), "一二三", "felt")
    canvas.paragraph(Box(0, 1, 5), "three more", "felt")
    canvas.put(0, 2, "left", "felt")
    canvas.put(3, 2, "right", "felt")
    assert {"一二三 (in 4)", "three more (in 1 rows of 5)", "left (under right)"} <= cut
