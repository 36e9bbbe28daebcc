"""A state that can change only along the arrows of one table."""

from collections.abc import Mapping
from typing import Generic, TypeVar

from ono99lan.table.context import Context

State = TypeVar("State")
Transitions = Mapping[type, tuple[type, ...]]


class StateMachine(Generic[State]):
    """Each state is a class, which holds what exists only in that state."""

    def __init__(self, context: Context, name: str, transitions: Transitions, first: State) -> None:
        self._context = context
        self._name = name
        self._transitions = transitions
        self.state = first

    def become(self, state: State) -> None:
        old, new = type(self.state), type(state)
        assert new in self._transitions[old], f"{old.__name__} cannot become {new.__name__}"
        self.state = state
        self._context.trace(self._name, old.__name__, "->", new.__name__)
