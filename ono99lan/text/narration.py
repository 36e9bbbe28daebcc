"""One sentence for each thing that happens."""

from typing import NamedTuple

from ono99lan.model import events as e
from ono99lan.model.events import Table
from ono99lan.model.seat_view import Happening, Notice, SeatView
from ono99lan.peer.clock import now
from ono99lan.rules import events as game
from ono99lan.rules.moves import deflects
from ono99lan.text import words
from ono99lan.text.words import card_name, count, name_of


class Line(NamedTuple):
    """A `quiet` line is for programs: people can see it on the table, or need not know."""

    event: str
    text: str
    quiet: bool = False


def narrate(happening: Happening, sight: SeatView | None) -> Line:
    if isinstance(happening, Notice):
        return _notice(happening, sight) if sight else Line(happening.kind, happening.text)
    assert sight, "an event has a table"
    event = str(happening.__struct_config__.tag)
    if isinstance(happening, game.GameEvent):
        return Line(event, _of_the_cards(happening, sight.table))
    return Line(event, _of_the_table(happening, sight.table), quiet=isinstance(happening, e.Readied))


def _of_the_cards(event: game.GameEvent, table: Table) -> str:
    board = table.board
    match event:
        case game.Started():
            return f"The match begins: {words.rules_summary(board.rules)}."
        case game.Dealt(turn):
            return f"Hand {board.hand_number} is dealt." + (
                "" if turn is None else f" {name_of(table, turn)} leads."
            )
        case game.Played():
            return _played(event, table)
        case game.Drew(seat, reshuffled):
            return f"{name_of(table, seat)} draws." + _RESHUFFLED * reshuffled
        case game.DroppedOut(seat):
            return f"{name_of(table, seat)} cannot play, and drops out."
        case game.HandEnded():
            return " ".join([words.why_it_ended(table, event), *_costs(event, table)])
        case game.MatchEnded(early=early):
            return "The host ended the match early. " * early + words.who_won(table)


_RESHUFFLED = " The discards are shuffled into a new draw pile."


def _played(event: game.Played, table: Table) -> str:
    rules, name, faced = table.board.rules, name_of(table, event.seat), table.board.plays[-1]
    did = "redraws four cards" if event.move == "redraw" else f"plays {card_name(event.move, rules)}"
    more = ""
    if event.turn is not None and event.owed == 2:
        deflected = faced.owed == 2 and deflects(rules, event.move, faced.total)
        more = f" {'Deflected! ' * deflected}{name_of(table, event.turn)} owes two cards."
    more += _RESHUFFLED * event.reshuffled
    return f"{name} {did}: {event.total}" + (f".{more}" if more else "")


def _costs(event: game.HandEnded, table: Table) -> list[str]:
    rules = table.board.rules
    if rules.match == "single":
        return []
    costs = [
        f"{name_of(table, seat)} is out."
        for seat, (hand, standing) in enumerate(zip(event.hands, event.standings, strict=False))
        if hand is not None and standing.out
    ]
    if rules.match == "tokens" and event.loser is not None and not costs:
        left = event.standings[event.loser].tokens
        return [f"{name_of(table, event.loser)} pays a token, and has {left or 'none'} left."]
    return costs


def _of_the_table(event: e.TableEvent, table: Table) -> str:
    name = name_of(table, getattr(event, "seat", None))
    match event:
        case e.Seated(player=player):
            return (
                f"{name} ({player.level} bot) sits down." if player.status == "bot" else f"{name} sits down."
            )
        case e.Unseated(name=gone):
            return f"{gone} leaves the table."
        case e.StatusChanged(status="here"):
            return f"{name} is back."
        case e.StatusChanged(status="away"):
            return f"{name} is away: the connection dropped."
        case e.StatusChanged(seat):
            return f"{name} has left." + " A bot plays that seat." * _plays_on(table, seat)
        case e.StoodIn():
            return f"A bot stands in until {name} is back."
        case e.TimedOut():
            return f"{name}'s time ran out, so a bot makes the move."
        case e.Readied():
            return f"{name} wants a rematch." if table.board.phase == "over" else f"{name} is ready."
        case e.RulesChanged(rules):
            if table.board.phase == "lobby":
                return f"The rules are now: {words.rules_summary(rules)}."
            return "The host changed the table's options."
        case e.Paused(paused):
            return "The host paused the game." if paused else "The game goes on."
        case e.TokensGiven(tokens=tokens) if tokens < 0:
            return f"The host takes {count(-tokens, 'token')} back from {name}."
        case e.TokensGiven(tokens=tokens):
            return f"The host gives {name} {count(tokens, 'extra token')}."
        case e.Retiring(retiring=retiring):
            return f"The bot in {name}'s seat {'retires before the next hand' if retiring else 'plays on'}."
        case e.Retired():
            return f"The bot in {name}'s seat retires."
        case e.Removed(removal):
            return f"The host removed {removal.name}."
        case e.Readmitted(removal):
            return f"{removal.name} may join again."
        case e.TookOver():
            return _took_over(event, table)
    return "Back in the lobby, for a rematch."


def _plays_on(table: Table, seat: int) -> bool:
    return table.board.phase != "over" and seat in table.board.still_in


def _took_over(event: e.TookOver, table: Table) -> str:
    text = f"{name_of(table, table.seat_of(event.host))} is the host now."
    if event.branch:
        text += " The match goes on without those who are away."
    if not event.whole:
        text += " The unseen cards were shuffled anew."
    if event.redealt:
        text += f" New cards went to {words.listed([name_of(table, seat) for seat in event.redealt])}."
    return text


def _notice(notice: Notice, sight: SeatView) -> Line:
    kind, table = notice.kind, sight.table
    match kind:
        case "joined" if sight.seat is not None:
            return Line(kind, f"You are seated at {table.name}, as {name_of(table, sight.seat)}.")
        case "joined":
            return Line(kind, f"You are {'dealing' if sight.role == 'host' else 'watching'} at {table.name}.")
        case "back":
            return Line(kind, "You are back at the table.", quiet=sight.role == "host")
        case "lost":
            return Line(kind, _LOST.get(notice.about, "The host is not answering. Looking for the table."))
        case "rival":
            return Line(kind, f"{notice.about} has gone on with this match without you, as its host.")
        case "said":
            return Line(kind, f"{notice.about} says: {notice.text}")
        case "hint":
            move = (
                "redraw" if notice.about == "redraw" else f"play {card_name(notice.about, table.board.rules)}"
            )
            return Line(kind, f"Hint: {move}, because {notice.text}.")
        case "watchers":
            names = [each.name + f" ({words.wish(each)})" * each.wants_seat for each in sight.watchers]
            shown = names[:8] + ([f"{len(names) - 8} more"] if len(names) > 8 else [])
            return Line(kind, f"Watching: {words.listed(shown) or 'nobody'}.")
        case "clock":
            return _clock(notice.about, sight)
    return Line(kind, notice.text)


_LOST = {
    "handover": "The host has left, and is handing the table over.",
    "resumed": "Looking for your table. If everyone stopped, its host has to resume too.",
}


def _clock(before: str, sight: SeatView) -> Line:
    waiting = sight.waiting
    if waiting is None:
        if before == "voters":
            return Line("clock", "Enough players are back, and the game goes on.")
        return Line("clock", "No clock is running.", quiet=True)
    left, name = count(seconds_left(sight), "second"), name_of(sight.table, waiting.seat)
    match waiting.kind:
        case "turn":
            return Line("clock", f"{name} has {left} to play.", quiet=True)
        case "grace":
            return Line("clock", f"Waiting {left} for {name}. Then a bot stands in.")
        case "deal":
            return Line("clock", f"The next hand is dealt in {left}, or when everyone is ready.")
    return Line("clock", "Too many players are away, so the game is paused until they are back.")


def seconds_left(sight: SeatView) -> int:
    return max(int(sight.waiting.until - now() + 0.95), 0) if sight.waiting else 0
