"""Choosing a language, from the first menu or at a table."""

from collections.abc import Callable
from functools import partial

from ono99lan.text.language import _
from ono99lan.text.language_choice import SYSTEM, language_for, language_names
from ono99lan.text.shared import LANGUAGE
from ono99lan.ui.screen.toolkit.dialogs import ChoiceDialog
from ono99lan.ui.screen.toolkit.page import Item, Screen


def open_languages(screen: Screen, choose: Callable[[str], object]) -> None:
    names = language_names()
    # The one in use comes first, where a second Enter or click changes nothing.
    codes = sorted(names, key=lambda code: code != screen.language().code)
    items = [Item(names[code], partial(choose, code)) for code in codes]
    system = Item(
        _("As this computer: {name}", name=names[language_for(SYSTEM).code]), partial(choose, SYSTEM)
    )
    ChoiceDialog(screen, LANGUAGE, "", [*items, system]).open()
