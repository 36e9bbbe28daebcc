"""What some objects held before an input, so that an input which meets a bug can be undone."""

from collections.abc import Iterable


class Checkpoint:
    """Saves the fields of each owner, and not what they refer to, for it is taken at every input.

    That is enough because those values are frozen: an owner replaces one, and never changes it in place.
    """

    def __init__(self, owners: Iterable[object]) -> None:
        self._saved = [(owner, vars(owner).copy()) for owner in owners]

    def restore(self) -> None:
        for owner, fields in self._saved:
            vars(owner).update(fields)
