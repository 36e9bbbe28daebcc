"""The choices that a menu starts from, and keeps for the next time."""

import getpass
from collections.abc import Callable

from msgspec.structs import replace

from ono99lan.clean_text import clean_name
from ono99lan.model import limits
from ono99lan.model.choices import Choices, rules_of, with_defaults
from ono99lan.player.offers import options
from ono99lan.player.offers.situation import Controls
from ono99lan.store.settings import remember
from ono99lan.text.language import _
from ono99lan.text.language_choice import language_for
from ono99lan.text.words import usual_table_name


def player_name(choices: Choices) -> str:
    try:
        fallback = getpass.getuser().title()
    except (OSError, KeyError, ImportError):
        fallback = ""
    return (
        clean_name(choices.name or "", limits.NAME_CHARS)
        or clean_name(fallback, limits.NAME_CHARS)
        or language_for(choices.language).render(_("Player"))
    )


def table_name(choices: Choices) -> str:
    return clean_name(choices.table or "", limits.TABLE_NAME_CHARS) or usual_table_name(player_name(choices))


class Preferences:
    """One person's choices. Those of somebody whom this laptop only carries are not `kept`."""

    def __init__(self, choices: Choices, kept: bool = True) -> None:
        self.choices = choices
        self.language = language_for(choices.language)
        self.controls: Controls = "keys" if choices.mouse is False else "mouse"
        self._kept = kept

    @property
    def bell(self) -> bool:
        return self.choices.bell is not False

    def choose(self, change: Choices) -> None:
        """Change some choices. Raises UserError, and changes nothing, if the rules would make no sense."""
        self._update(lambda choices: options.changed(choices, change))

    def use_name(self, name: str) -> None:
        """Go by a name until the game is closed, and do not remember it."""
        self.choices = replace(self.choices, name=name)

    def choose_language(self, choice: str) -> None:
        self.choose(Choices(language=choice))
        self.language = language_for(choice)

    def follow(self, at_table: Choices) -> None:
        """Keep all of a table's rules and options, as its host has set them."""
        unset = dict.fromkeys(option.key for option in options.AT_THE_TABLE)
        self._update(lambda choices: with_defaults(replace(choices, **unset), at_table))

    def _update(self, change: Callable[[Choices], Choices]) -> None:
        choices = change(self.choices)
        rules_of(choices)
        self.choices = choices
        if self._kept:
            remember(change)
