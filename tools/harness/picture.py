"""A terminal as a picture."""

from PIL import Image, ImageDraw, ImageFont

CELL = (12, 24)
# The share of a cell that each fills: left, top, right and bottom.
BLOCKS = {
    "█": (0, 0, 1, 1),
    "▀": (0, 0, 1, 0.5),
    "▄": (0, 0.5, 1, 1),
    "▐": (0.5, 0, 1, 1),
    "▌": (0, 0, 0.5, 1),
}


def render(screen, path, font=None, paper="000000", ink="d0d0d0", gap=0):
    """`paper` and `ink` are the terminal's own colours.

    Apple's Terminal draws blocks from its font, which leaves a `gap`, as a share of a row, above each.
    """
    fonts = [ImageFont.truetype(f"{font}{weight}.ttf", 20) if font else None for weight in ("", "-Bold")]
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
                    x0, y0, x1, y1 = BLOCKS["█" if layer == "background" else cell.data]
                    y0, y1 = (at if layer == "background" else gap + at * (1 - gap) for at in (y0, y1))
                    box = (left + x0 * across, top + y0 * down, left + x1 * across - 1, top + y1 * down - 1)
                    draw.rectangle(box, back if layer == "background" else front)
                else:
                    draw.text((left, top), cell.data, front, fonts[cell.bold])
                    if cell.underscore:
                        draw.line((left, top + down - 2, left + across, top + down - 2), front, 2)
    image.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(path, optimize=True)
