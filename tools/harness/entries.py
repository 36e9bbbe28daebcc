"""Every entry that any host wrote, as one tree. It shows what a laptop gave up when its log changed."""

from collections import Counter
from typing import NamedTuple

from ono99lan.model.events import TookOver
from ono99lan.rules.events import Played
from ono99lan.table.log import Step, read_steps

# The most moves by people that an election may drop.
DROPPED_MOVES = 2
TAKEOVERS, WHOLE = "takeovers by a majority in mid-hand", "of them changed no card"
SUDDEN, SUDDEN_WHOLE = "of them were by another peer, with no handover", "of those changed no card"


class Written(NamedTuple):
    step: Step
    parent: "Written | None"
    held: tuple | None  # every seat's cards, if this entry moved any

    @property
    def is_a_persons_move(self):
        moves = [event for event in self.step.events if isinstance(event, Played)]
        return bool(moves) and self.step.base.players[moves[0].seat].status == "here"

    @property
    def cards(self):
        written = self
        while written.held is None:
            written = written.parent
        return written.held

    @property
    def is_an_election(self):
        return any(isinstance(event, TookOver) and not event.branch for event in self.step.events)


class EntryTree:
    def __init__(self):
        self.written, self.last = {}, {}
        self.handed_over = set()

    def booted(self, laptop):
        log = laptop.node.context.durable.log
        self.last[laptop] = log and self.written.get(log.last.signed)

    def wrote(self, laptop, record):
        for signed in getattr(record, "entries", ()):
            last = self.last.get(laptop)
            if signed not in self.written:
                [step] = read_steps(last and last.step, [signed])
                self.written[signed] = Written(step, last, record.secret and record.secret.held)
                # A result that is kept for the absent stands for the entry before the rematch.
                for result in getattr(step.events[0], "results", ()) if step.events else ():
                    self.written.setdefault(result, last.parent)
            self.last[laptop] = self.written[signed]

    def moves_undone(self, old, new):
        """The moves by people that led to `old` and not to `new`."""
        undone = 0
        while old is not new:
            if old.step.n >= new.step.n:
                undone += old.is_a_persons_move
                old = old.parent
            else:
                new = new.parent
        return undone

    def takeovers(self):
        """Those in mid-hand by a majority, and how many of them changed no card."""
        counts = Counter()
        for each in self.written.values():
            if each.is_an_election and each.step.base.board.phase == "playing":
                took_over, old = each.step.events[0], each.parent.step
                counts.update({TAKEOVERS: 1, WHOLE: took_over.whole})
                if took_over.host != old.table.host and (old.table.branch, old.term) not in self.handed_over:
                    counts.update({SUDDEN: 1, SUDDEN_WHOLE: took_over.whole})
        return counts
