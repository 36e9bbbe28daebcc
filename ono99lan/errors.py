"""The errors that a player is meant to read."""


class UserError(Exception):
    """Something that went wrong, as a sentence with the cause and the next step."""


class WrongUsage(UserError):
    """Choices that make no sense, alone or together."""
