"""The errors that a player is meant to read."""


class Trouble(Exception):
    """Something that went wrong, as a sentence with the cause and the next step."""


class WrongUsage(Trouble):
    """Choices that make no sense, alone or together."""
