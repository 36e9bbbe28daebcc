"""Every state of the page, measured for overlap, clipping and contrast."""

from itertools import cycle

import pytest

from ono99lan.text.language import language_codes
from tools.harness import scenes, staging

# Each is a scene, a size, a way to spoil it, and what the measure has to say then.
SPOILT = [
    ("hint", (844, 390), "#news { margin-top: -2.5rem !important }", "overlaps"),
    ("ending under score", (568, 320), ".note { overflow: visible; margin-left: 6rem }", "overlaps"),
    ("seven winners", (320, 568), "#ending-title { font-size: 3rem }", "cut off by #ending-title"),
    ("luck and play", (320, 568), "polyline { stroke: var(--well) !important }", "contrast of 1.0"),
    ("players in a match", (320, 568), "button.person { height: 1rem; min-height: 0 }", "spills from"),
    ("last hand", (320, 568), ".result .held { width: 20rem }", "spills from .result"),
    ("first turn", (768, 1024), ".name { font-size: 1rem; white-space: nowrap }", "cut off by .name"),
    ("lobby", (320, 568), "#offers .button { color: #fff }", "has a contrast"),
]
SPOIL = """(css) => {
    const page = document.querySelector("iframe").contentDocument;
    const style = Object.assign(page.createElement("style"), {textContent: css});
    page.head.append(style);
    const found = faults(true);
    style.remove();
    return found.join("\\n");
}"""
UNFENCE = """() => {
    const rows = document.querySelector("iframe").contentDocument.querySelectorAll(".person span");
    for (const each of rows) each.textContent = each.textContent.replace(/[\\u2068\\u2069]/g, "");
    return faults(false).join();
}"""


@pytest.fixture
def recorded():
    return scenes.record()


@pytest.fixture
def stage(recorded, lan, browser):
    page = browser.phone((1920, 1080)).page
    page.goto(staging.serve(recorded, browser.wifi, lan.folder / "stage"))
    return page


@pytest.mark.no_cover
def test_nothing_overlaps_is_cut_off_or_is_too_faint(stage):
    """Each language has the smallest screen both ways up, and one other. `tools/browsers.py` has them all."""
    upright, sideways, *larger = staging.SIZES
    found = []
    for language, size, theme in zip(language_codes(), cycle(larger), cycle(("light", "dark")), strict=False):
        stage.emulate_media(color_scheme=theme)
        stage.evaluate("load", language)
        for each in (upright, sideways, size):
            stage.evaluate("resize", each)
            found += [f"{language} {each} {fault}" for fault in stage.evaluate("sweep", each == upright)]
    assert found == []


@pytest.mark.no_cover
@pytest.mark.slow
def test_the_measure_catches_each_kind_of_fault(stage):
    stage.evaluate("load", "es")
    for scene, size, css, fault in SPOILT:
        stage.evaluate("resize", size)
        stage.evaluate("show", scene)
        assert fault in stage.evaluate(SPOIL, css), scene
    stage.evaluate("show", "players in a match")
    assert "out of order" in stage.evaluate(UNFENCE)
    stage.evaluate("show", "nudged in the menu")
    assert "¿" in stage.frame_locator("iframe").locator("dialog .heading").inner_text()
