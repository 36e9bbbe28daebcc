"""The rules, as a dialog."""

from ono99lan.model.table import Options
from ono99lan.rules.editions import Rules
from ono99lan.text.language import _
from ono99lan.text.rulebook import Section, rulebook
from ono99lan.ui.screen.toolkit.dialogs import Reader
from ono99lan.ui.screen.toolkit.page import Screen

_HOW_TO_PLAY = _(
    "Drag it onto the discard pile, or click it twice. Or press its number, 1 to 4, "
    "or choose it with the arrows and press Enter. Under each card is the total that it would make."
)


def open_rules(screen: Screen, rules: Rules, at_table: Options | None = None) -> None:
    paragraphs = []
    for section in [*rulebook(rules, at_table), Section(_("Playing a card"), [_HOW_TO_PLAY])]:
        paragraphs += [(section.heading, True), *((text, False) for text in section.paragraphs)]
    Reader(screen, paragraphs[0][0], paragraphs[1:]).open()
