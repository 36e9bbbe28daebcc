"""Play a real match in a terminal until it is tense, and save that screen as the README's picture."""

import argparse
import re
import sys
import tempfile
from pathlib import Path

from environment import ROOT, enter

CELL = (12, 24)
BLOCKS = {"█": (0, 1), "▀": (0, 0.5), "▄": (0.5, 1)}


def render(screen, path: Path, font: str, paper: str = "000000", ink: str = "d0d0d0") -> None:
    from PIL import Image, ImageDraw, ImageFont

    fonts = [ImageFont.truetype(name, 20) for name in (f"{font}.ttf", f"{font}-Bold.ttf")]
    across, down = CELL
    image = Image.new("RGB", (screen.columns * across, screen.lines * down))
    draw = ImageDraw.Draw(image)
    for layer in ("background", "text"):
        for y in range(screen.lines):
            for x in range(screen.columns):
                cell, left, top = screen.buffer[y][x], x * across, y * down
                colours = [
                    ink if cell.fg == "default" else cell.fg,
                    paper if cell.bg == "default" else cell.bg,
                ]
                front, back = (f"#{each}" for each in (colours[::-1] if cell.reverse else colours))
                if layer == "background" or cell.data in BLOCKS:
                    start, end = (0, 1) if layer == "background" else BLOCKS[cell.data]
                    box = (left, top + start * down, left + across - 1, top + end * down - 1)
                    draw.rectangle(box, back if layer == "background" else front)
                else:
                    draw.text((left, top), cell.data, front, fonts[cell.bold])
                    if cell.underscore:
                        draw.line((left, top + down - 2, left + across, top + down - 2), front, 2)
    image.quantize(128, dither=Image.Dither.NONE).save(path, optimize=True)


def main() -> None:
    enter("PIL", "pexpect", "pyte")
    from tests.support.terminal import Terminal

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path(ROOT, "docs", "table.png"))
    parser.add_argument("--seed", default="3")
    parser.add_argument(
        "--font", default="DejaVuSansMono", help="a monospaced font that has a -Bold file too"
    )
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        flags = ("--name", "Ann", "--bots", "4", "--pace", "0", "--seed", args.seed)
        terminal = Terminal("solo", *flags, env={"ONO99LAN_HOME": home})
        try:
            while True:
                if terminal.see("YOUR TURN|to deal|Rematch")[0] == "Rematch":
                    sys.exit("That match was never tense. Try another --seed.")
                before = terminal.text
                if "to deal" in before:
                    terminal.press("enter")
                elif (
                    re.search(r"TOTAL 9\d", before) and "LOSES" in before and "No card is safe" not in before
                ):
                    break
                else:
                    terminal.press("h")
                    terminal.see("Hint:")
                    terminal.press("enter")
                    terminal.unsee("Hint:")
                terminal.until(lambda before=before: terminal.text != before)
            render(terminal.screen, args.out, args.font)
        except OSError:
            sys.exit(f"The font {args.font} could not be opened, or {args.out} not written. Check both.")
        finally:
            terminal.kill()
    print(f"Saved {args.out}")


if __name__ == "__main__":
    main()
