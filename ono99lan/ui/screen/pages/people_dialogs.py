"""The dialogs about other people: chat, the list of who is here, and what can be done about each."""

from functools import partial

from ono99lan.bots import LEVELS
from ono99lan.model import limits
from ono99lan.table.host.seating import has_room, is_bots
from ono99lan.text import status as telling
from ono99lan.text import words
from ono99lan.ui.screen.drawing.layout import layout
from ono99lan.ui.screen.seat_display import Sitting
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas
from ono99lan.ui.screen.toolkit.dialogs import ChoiceDialog, TextDialog
from ono99lan.ui.screen.toolkit.page import Item

_PHRASES = ("Hi!", "Good luck!", "Oh no!", "Well played")


class Chat(TextDialog):
    """It lies over your hand, so that the table and whose turn it is stay in view."""

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(
            sitting.stage, "Chat", "", limits.CHAT_CHARS, lambda text: sitting.order("say", text)()
        )
        self._sitting = sitting

    def keys(self) -> list[Item]:
        return [Item("Send", self.finish, "Enter"), Item("Back to the table", self.close, "Esc")]

    def draw(self, canvas: Canvas, room: Box) -> None:
        banner, rows = layout(room).banner, 8 if self.stage.has_mouse else 3
        box = Box(banner.x, layout(room).news.bottom - rows, banner.width, rows)
        inside = self.panel(canvas, box, "Chat")
        self.field(canvas, inside.row(0))
        if self.stage.has_mouse:
            phrases = [Item(each, self.closing(self._sitting.order("say", each))) for each in _PHRASES]
            self.buttons(canvas, inside.row(2), phrases)
            self.letters(canvas, inside.row(4).centred(52, 1))
            self.buttons(canvas, box.row(-1), [Item("Send", self.finish), Item("Back", self.close)])


def open_people(sitting: Sitting) -> None:
    def items() -> list[Item]:
        sight = sitting.sight
        people = [(each.name, telling.who(sight, seat)) for seat, each in enumerate(sight.table.players)]
        people += [(each.name, f"{each.name}, {words.wish(each)}") for each in sight.watchers]
        removed = sight.table.removed if sitting.hosts else ()
        return [
            *(
                Item(text + ", muted" * (name in sitting.muted), partial(open_person, sitting, name))
                for name, text in people
            ),
            *(Item(f"Let {each.name} back in", sitting.order("undo", each.name)) for each in removed),
        ]

    sitting.stage.open(ChoiceDialog(sitting.stage, "Who is here", "", items))


def open_person(sitting: Sitting, name: str) -> None:
    sitting.stage.open(
        ChoiceDialog(sitting.stage, name, "", lambda: [*_about(sitting, name), Item("Back", None)])
    )


def _about(sitting: Sitting, name: str) -> list[Item]:
    sight = sitting.sight
    seat = next((seat for seat, each in enumerate(sight.table.players) if each.name == name), None)
    is_me = seat is not None and seat == sight.seat
    is_bot = seat is not None and sight.table.players[seat].status == "bot"
    items = []
    if sitting.hosts:
        items += _for_a_watcher(sitting, name) if seat is None else _for_a_player(sitting, seat)
    if not is_me and not is_bot:
        mute = partial(sitting.muted.symmetric_difference_update, {name})
        items.append(
            Item("Unmute" if name in sitting.muted else "Mute", mute, help="Hides their chat, for you alone.")
        )
    if sitting.hosts and not is_me and (not is_bot or sight.table.board.phase == "lobby"):
        undo = "" if is_bot else "They are kept out. You can undo it in the list of players."
        items.append(Item("Remove from the table", sitting.order("remove", name), help=undo))
    return items


def _for_a_watcher(sitting: Sitting, name: str) -> list[Item]:
    table = sitting.sight.table
    wants_seat = any(each.name == name and each.wants_seat for each in sitting.sight.watchers)
    if not wants_seat or not can_seat(sitting):
        return []
    level = "From the next hand, level with the last player still in."
    items = [Item("Give them a new seat", sitting.order("seat", name), help=level)] * has_room(table)
    return items + [
        Item(f"Seat them in {each.name}'s place", sitting.order("seat", name, instead=each.name))
        for each in table.players
        if is_bots(each)
    ]


def can_seat(sitting: Sitting) -> bool:
    board = sitting.sight.table.board
    return sitting.hosts and board.phase in ("playing", "between") and board.rules.match != "single"


def _for_a_player(sitting: Sitting, seat: int) -> list[Item]:
    table, order = sitting.sight.table, sitting.order
    board, player = table.board, table.players[seat]
    in_match = board.phase in ("playing", "between") and seat in board.still_in
    items = []
    if in_match and player.status == "away" and not player.stood_in:
        items.append(Item("Let a bot stand in now", order("skip", player.name)))
    if in_match and player.status == "left":
        retire = Item(
            "Retire the bot in this seat", order("retire", player.name), help="Before the next hand."
        )
        items.append(
            Item("Keep the bot in this seat", order("keep", player.name)) if player.retiring else retire
        )
    if board.phase == "lobby" and player.status == "bot":
        others = [level for level in LEVELS if level != player.level]
        items += [Item(f"Make it {level}", order("add_bot", level, instead=player.name)) for level in others]
    if board.rules.match == "tokens" and (in_match or board.phase == "lobby"):
        items.append(
            Item("Give an extra token", order("give", player.name), help="A head start for a child.")
        )
        if board.standings[seat].tokens if in_match else player.extra_tokens:
            items.append(Item("Take a token back", order("give", player.name, number=-1)))
    return items
