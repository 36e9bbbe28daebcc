"""A seat in the line modes: sentences or JSON out, typed commands in."""

import asyncio
from typing import Any

from ono99lan.errors import UserError
from ono99lan.model.commands import Command
from ono99lan.model.events import Player, Rematch, Seated
from ono99lan.model.seat_view import Happening, Notice, SeatView
from ono99lan.peer.peer import Peer
from ono99lan.player import options
from ono99lan.rules import events as game
from ono99lan.table.effects import Finish
from ono99lan.table.host.orders import named
from ono99lan.text import status as telling
from ono99lan.text import words
from ono99lan.text.narration import narrate
from ono99lan.text.rulebook import plain_rulebook
from ono99lan.ui.lines import parse_command as typed
from ono99lan.ui.lines.console import Console
from ono99lan.ui.lines.json_lines import details_of
from ono99lan.wire.messages import Watcher


def announce(console: Console, happening: Happening, sight: SeatView | None) -> None:
    line = narrate(happening, sight)
    if console.as_json:
        console.tell(line.event, line.text, sight, details_of(happening))
    elif not line.quiet:
        more = []
        if sight and isinstance(happening, game.HandEnded):
            more = telling.last_hands(sight.table) + telling.standings(sight.table)
        elif sight and isinstance(happening, game.MatchEnded) and happening.early:
            more = telling.standings(sight.table)
        console.tell(line.event, "\n".join([line.text, *more]))


class LineSeat:
    """An `unattended` seat outlives its input, and is told nothing of what to type."""

    def __init__(self, peer: Peer, console: Console, once: bool, unattended: bool, bell: bool) -> None:
        self._peer = peer
        self._console = console
        self._once = once
        self._unattended = unattended
        self._bell = bell
        self._muted: set[str] = set()
        self.last_sight: SeatView | None = None
        self._unconfirmed: tuple[Command, int] | None = None
        self._prompted: object = None
        self._taught = False
        self._arrived = asyncio.Event()
        self._advice: asyncio.TimerHandle | None = None

    async def play(self) -> Finish:
        peer = self._peer
        tasks: list[asyncio.Future[Any]] = [
            asyncio.create_task(self._read()),
            asyncio.create_task(self._console.stopped.wait()),
        ]
        try:
            await peer.begin(self._hear)
            await asyncio.wait([peer.finished, *tasks], return_when=asyncio.FIRST_COMPLETED)
        finally:
            for pending in (*tasks, self._advice):
                if pending:
                    pending.cancel()
            await peer.close()
        return peer.finished.result()

    async def _read(self) -> None:
        await self._arrived.wait()
        while (line := await self._console.read()) is not None:
            if line.strip():
                # As a callback, so that a fault of ours is reported and the next line is still read.
                asyncio.get_running_loop().call_soon(self._obey, line)
            await asyncio.sleep(0)
        if self._unattended:
            await asyncio.Future()

    def _hear(self, happening: Happening, sight: SeatView | None) -> None:
        kind = happening.kind if isinstance(happening, Notice) else None
        if isinstance(happening, Notice) and kind == "said" and happening.about in self._muted:
            return
        announce(self._console, happening, sight)
        if sight is None:
            return
        self.last_sight = sight
        if kind == "joined" and sight.role == "host" and self._peer.join_addresses:
            self._invite(sight)
        if kind in ("joined", "lost"):
            self._arrived.set()
        if kind == "lost":
            self._advise_later()
        if not self._console.as_json and (not self._unattended or sight.table.board.phase == "lobby"):
            self._prompt(happening, sight)
        board = sight.table.board
        if board.phase == "over" and self._once:
            self._peer.leave_at_the_end()
        elif (
            self._peer.identity.solo
            and board.phase == "between"
            and not board.hand_number
            and (kind == "joined" or isinstance(happening, game.Started))
            and not self._peer.always_ready
        ):
            # The screen shows the face-down cards first, but here there is nothing to look at.
            self._peer.command(Command("ready"))

    def _invite(self, sight: SeatView) -> None:
        (address, *others), code = self._peer.join_addresses, self._peer.identity.code
        text = f"{sight.table.name} is open."
        text += f" Its code is: {code}." if code else ""
        text += " Friends on this network type: ono99lan join"
        text += f"\nIf that finds nothing, they type: {words.join_command(address, code)}"
        text += f"\nThis computer is also at {words.listed(others)}." if others else ""
        details = {"address": address.partition(":")[0], "port": self._peer.port, "code": code}
        self._console.tell(
            "hosting", text.replace("\n", ". ") if self._console.as_json else text, sight, details
        )

    def _advise_later(self) -> None:
        def advise() -> None:
            sight = self._peer.sight
            if sight and sight.role == "lost" and sight.seat is not None:
                text = "Still looking. Check your Wi-Fi and wait, or go on without the others: takeover"
                self._console.tell("info", text, sight)

        if self._advice:
            self._advice.cancel()
        self._advice = asyncio.get_running_loop().call_later(words.ADVICE_SECONDS, advise)

    def _prompt(self, happening: Happening, sight: SeatView) -> None:
        """Say what to type next, once for each occasion."""
        board = sight.table.board
        occasion = (sight.table.match_number, board.phase, board.hand_number, board.move, sight.legal)
        if advice := _advice_on(happening, sight):
            self._console.tell("info", advice)
        if occasion == self._prompted or not (text := self._next_step(happening, sight)):
            return
        self._prompted = occasion
        self._console.tell("info", text)
        if sight.view.legal_moves() and self._bell:
            self._console.ring()

    def _next_step(self, happening: Happening, sight: SeatView) -> str | None:
        board = sight.table.board
        if "draw" in sight.legal:
            return "Take your card. Type: draw"
        if sight.legal:
            taught, self._taught = self._taught, True
            example = words.card_name((sight.view.safe_moves() or sight.legal)[0], board.rules)
            return telling.your_turn(sight) + f" To play a card, type its name, such as: {example}" * (
                not taught
            )
        settled = isinstance(happening, Notice) and happening.kind in _SETTLING
        if isinstance(happening, Rematch) or (
            settled and board.phase == "lobby" and not self._peer.identity.solo
        ):
            return self._in_the_lobby(sight)
        if board.phase == "over" and not self._once:
            return "Type rematch to play again, or quit."
        if settled and board.phase == "between" and board.result and sight.seat in board.still_in:
            return None if len(board.still_in) < 2 or board.rules.match == "single" else _READY
        return None

    def _in_the_lobby(self, sight: SeatView) -> str:
        if (start_at := self._peer.identity.start_at) is not None and sight.table.match_number == 1:
            return (
                f"The match starts once {start_at} {'person is' if start_at == 1 else 'people are'} seated."
            )
        if sight.role == "host":
            advice = "Type start when everyone is here, add for a bot, or help."
        elif sight.table.seat_of(sight.table.host) is None and sight.seat is not None:
            advice = "Type ready when you want to begin, or help."
        else:
            advice = "Wait for the host to start. For the commands, type: help"
        return "\n".join([*telling.the_table(sight), advice])

    def _obey(self, line: str) -> None:
        sight = self._peer.sight
        assert sight, "commands are read only once there is a table"
        unconfirmed, self._unconfirmed = self._unconfirmed, None
        try:
            command = typed.parse(line, sight.table)
            moment = sight.table.board.move
            if unconfirmed and unconfirmed[1] == moment and command in (typed.Ask("yes"), unconfirmed[0]):
                self._peer.command(unconfirmed[0])
            elif isinstance(command, typed.Ask):
                self._console.tell(
                    command.verb if command.verb == "help" else "info", self._answer(command, sight), sight
                )
            elif command.move and not self._console.as_json and words.is_needless_loss(sight, command.move):
                self._unconfirmed = command, moment
                self._console.tell(
                    "info",
                    f"That makes {sight.view.total_after(command.move)} and loses the hand, and you hold a "
                    "safe card. Type yes to play it anyway, or play another.",
                )
            else:
                self._peer.command(command)
        except UserError as trouble:
            self._console.tell("refused", str(trouble), sight, {"code": "command"})

    def _answer(self, ask: typed.Ask, sight: SeatView) -> str:
        table = sight.table
        match ask.verb:
            case "help":
                commands = typed.EVERYONE | (typed.HOST if sight.role == "host" else {})
                return "\n".join(f"{command}: {does}." for command, does in commands.items())
            case "hand":
                return telling.your_hand(sight)
            case "table":
                return "\n".join(telling.the_table(sight))
            case "rules":
                return plain_rulebook(table.board.rules, table.options)
            case "set":
                return "\n".join(telling.the_options(options.choices_at(table), options.AT_THE_TABLE))
            case "bell":
                self._bell = {"on": True, "off": False}.get(ask.text.lower(), not self._bell)
                return f"The bell is {'on' if self._bell else 'off'}."
            case "mute" | "unmute":
                people: list[Player | Watcher] = [
                    *(each for each in table.players if each.key),
                    *sight.watchers,
                ]
                name = named(ask.text, people, "person").name
                self._muted = self._muted | {name} if ask.verb == "mute" else self._muted - {name}
                return f"You will {'not see' if ask.verb == 'mute' else 'see'} what {name} says."
            case "no":
                return "No card was played."
        raise UserError("There is nothing to confirm. For the commands, type: help")


_SETTLING = ("joined", "back", "verified", "unchecked", "mismatch")
_READY = "Type ready for the next hand."


def _advice_on(happening: Happening, sight: SeatView) -> str | None:
    in_match = sight.table.board.phase in ("playing", "between")
    match happening:
        case Notice("rival"):
            return "To join them, type: follow"
        case Notice("clock") if sight.stalled and sight.role == "host":
            return "Wait for them, or go on without them: takeover"
        case Notice("watchers") if sight.role == "host" and in_match:
            waiting = [each.name for each in sight.watchers if each.wants_seat and not each.promised]
            return f"To deal them in at the next hand, type: seat {waiting[0]}" if waiting else None
        case Notice("joined") if in_match:
            return "\n".join(telling.the_table(sight))
        case Seated(seat) if in_match and seat == sight.seat:
            return _READY
    return None
