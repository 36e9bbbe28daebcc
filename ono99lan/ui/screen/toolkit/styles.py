"""Colours and glyphs. Every surface has its own background, so light and dark terminals show the same."""

from prompt_toolkit.styles import Style

from ono99lan.ui.emblems import EMBLEMS

# Each look in colour, and with none. A look is a surface, followed by any of the rest.
_LOOKS = {
    "felt": ("bg:#005f00 #ffffff", ""),
    "side": ("bg:#1c1c1c #e4e4e4", ""),
    "panel": ("bg:#303030 #ffffff", ""),
    "bar": ("bg:#000000 #d0d0d0", "reverse"),
    "card": ("bg:#ffffff #000000", ""),
    "back": ("bg:#870000 #ffafaf", ""),
    "minus": ("bg:#00d75f #000000 bold", "bold"),
    "hold": ("bg:#ff8700 #000000 bold", "bold"),
    "turnround": ("bg:#005fd7 #ffffff bold", "bold"),
    "double": ("bg:#8700d7 #ffffff bold", "bold"),
    "ono": ("bg:#d70000 #ffffff bold", "bold"),
    "chatbar": ("bg:#87d7ff #000000", "reverse"),
    "goldbar": ("bg:#ffd700 #000000", "reverse"),
    "dangerbar": ("bg:#ff5f5f #000000", "reverse bold"),
    "barred": ("bg:#bcbcbc #444444", ""),
    "button": ("bg:#585858 #ffffff", ""),
    "turn": ("bg:#ffd700 #000000 bold", "reverse bold"),
    "focus": ("bg:#ffd700 #000000 bold", "reverse bold"),
    "alarm": ("bg:#af0000 #ffffff bold", "reverse bold"),
    # A camera needs these whatever the player prefers.
    "qr": ("bg:#ffffff #000000", "bg:#ffffff #000000"),
    "qrdark": ("bg:#000000 #ffffff", "bg:#000000 #ffffff"),
    "strong": ("bold", "bold"),
    "little": ("underline", "reverse underline"),
    "dim": ("#b2b2b2", ""),
    "track": ("#5faf5f", ""),
    "gold": ("#ffd700 bold", "bold"),
    "chat": ("#87d7ff", "bold"),
    "calm": ("#87d787", ""),
    "tense": ("#ffaf00", ""),
    "danger": ("#ff5f5f", ""),
    "red": ("#ff0000", ""),
    "pink": ("#ff87ff", ""),
    **{each.shape: (f"bg:{each.colour} #000000", "") for each in EMBLEMS},
}

# All of these are in the fonts of Windows' consoles.
_GLYPHS = "─│┌┐└┘═║╔╗╚╝█▀▄▐▌░▒▓■●►◄▲▼→←↑↓…·√♥♠☼♣♦♪⌂"
_IN_ASCII = "-|++++=|++++###[]./%#o><^v><^v~-*&$@%+=^"
TO_ASCII = str.maketrans(_GLYPHS, _IN_ASCII)


def style(colour: bool) -> Style:
    # The toolkit has looks of its own called gold, red and so on, whose colours have to be taken off.
    return Style(
        [(look, full if colour else f"fg:default {plain}") for look, (full, plain) in _LOOKS.items()]
    )
