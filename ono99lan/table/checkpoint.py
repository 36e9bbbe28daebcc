"""What some objects held before an input, so that an input which meets a bug can be undone."""

from collections.abc import Iterable


class Checkpoint:
    """It is taken at every input, so it is shallow: what an owner changes in place, it has to mend itself."""

    def __init__(self, owners: Iterable[object]) -> None:
        self._saved = [(vars(owner), vars(owner).copy()) for owner in owners if owner is not None]

    def restore(self) -> None:
        for fields, saved in self._saved:
            fields.update(saved)
