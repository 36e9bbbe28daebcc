"""Choosing a language, from the first menu or at a table."""

from collections.abc import Callable
from functools import partial

from ono99lan.text import screen as say
from ono99lan.text.language import spoken
from ono99lan.text.language_choice import SYSTEM, language_for, language_names
from ono99lan.ui.screen.toolkit.dialogs import ChoiceDialog
from ono99lan.ui.screen.toolkit.page import Item, Screen


def language_item(screen: Screen, choose: Callable[[str], object]) -> Item:
    """Its key is the same in every language, so a wrong choice can be undone blind."""
    return Item(say.LANGUAGE(), partial(_open, screen, choose), "U", say.LANGUAGE_HELP())


def _open(screen: Screen, choose: Callable[[str], object]) -> None:
    names = language_names()
    # The one in use comes first, where a second Enter or click changes nothing.
    codes = sorted(names, key=lambda code: code != spoken())
    items = [Item(names[code], partial(choose, code)) for code in codes]
    system = Item(say.SYSTEM_LANGUAGE(name=names[language_for(SYSTEM)]), partial(choose, SYSTEM))
    ChoiceDialog(screen, say.LANGUAGE(), "", [*items, system]).open()
