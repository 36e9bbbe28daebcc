"""Play a match on a laptop and a phone until it is tense, and save both screens for the README.

It runs in network namespaces, so it needs Linux, and Chromium.
"""

import argparse
import contextlib
import re
import sys
import tempfile
from pathlib import Path

from environment import ROOT, enter


def is_tense(screen: str, phone) -> bool:
    """Both hold a number that fits, and a card that loses."""
    on_laptop = re.search(r"TOTAL 9\d[^$]*YOUR TURN", screen) and "LOSES" in screen and "makes" in screen
    return bool(on_laptop and phone.card("makes").count() and phone.card("loses").count())


def play_until_tense(laptop, phone) -> None:
    on_turn, is_between = phone.page.locator("[data-tone=turn]"), phone.page.locator("#offers .main")
    while not is_tense(screen := laptop.until(lambda: laptop.text), phone):
        if "YOUR TURN" in screen:
            laptop.press("h")
            laptop.see("Hint:")
            laptop.press("enter")
            laptop.unsee("Hint:")
        elif "when ready" in screen:
            laptop.press("enter")
            laptop.unsee("when ready")
        elif is_between.count():
            is_between.dispatch_event("click")
        elif "Lucía's turn" in screen and on_turn.count():
            move = phone.page.get_attribute("#table", "data-move")
            phone.tap_twice(phone.playable_card())
            phone.page.wait_for_selector(f"#table:not([data-move='{move}'])")


def main() -> None:
    enter("PIL", "pexpect", "pyte", "playwright")
    from PIL import Image

    from tools.harness.browser import Browser
    from tools.harness.lan import Lan
    from tools.harness.picture import render

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--into", type=Path, default=Path(ROOT, "docs"), help="the folder (docs)")
    parser.add_argument("--font", default="DejaVuSansMono", help="a monospaced font with a -Bold file too")
    args = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.closing(Lan(Path(folder))) as lan,
        contextlib.closing(Browser(lan)) as browser,
    ):
        table = ("--bots", 2, "--pace", 0, "--tokens", 5, "--start-at", 2, "--phones")
        laptop = lan.add("Ann")[0].open("host", "--name", "Ann", "--language", "en", *table)
        place, *invitation = laptop.see(r"([\d.]+:29998)[^$]*invitation.*\n.* (\w{4}) (\w{4})  ").groups()
        phone = browser.phone((360, 660), locale="es")
        phone.page.goto(f"http://{place}/#{''.join(invitation)}")
        phone.page.locator("#entrance-field").fill("Lucía")
        phone.page.keyboard.press("Enter")
        play_until_tense(laptop, phone)
        phone.see(laptop.see(r"TOTAL (\d+)")[1], "#total")
        try:
            render(laptop.screen, args.into / "table.png", args.font)
            phone.page.screenshot(path=args.into / "phone.png")
        except OSError:
            sys.exit(f"The font {args.font} could not be opened, or {args.into} not written to. Check both.")
    Image.open(args.into / "phone.png").quantize(256).save(args.into / "phone.png", optimize=True)
    print(f"Saved table.png and phone.png in {args.into}")


if __name__ == "__main__":
    main()
