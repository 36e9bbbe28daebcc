"""The choices that a menu starts from, and keeps for the next time."""

from msgspec.structs import replace

from ono99lan.peer.choices import fitting, rules_of
from ono99lan.player import options
from ono99lan.store.settings import Choices, remember


class Preferences:
    def __init__(self, choices: Choices) -> None:
        self.choices = choices

    @property
    def bell(self) -> bool:
        return self.choices.bell is not False

    def switch_bell(self) -> None:
        self.choose(Choices(bell=not self.bell))

    def choose(self, change: Choices) -> None:
        """Raises UserError, and changes nothing, if the rules would make no sense."""
        choices = options.changed(self.choices, change)
        rules_of(choices)
        self.choices = choices
        remember(lambda remembered: options.changed(remembered, change))

    def follow(self, at_table: Choices) -> None:
        """Keep all of a table's rules and options, as its host has set them."""
        unset = dict.fromkeys(option.key for option in options.AT_THE_TABLE)
        self.choices = fitting(replace(self.choices, **unset), at_table)
        remember(lambda remembered: fitting(replace(remembered, **unset), at_table))
