"""A move in motion: the card's flight, and the moment that it may make. Nothing waits for it."""

from math import cos, sin, tau
from typing import Literal, NamedTuple

from ono99lan.model.seat_view import SeatView
from ono99lan.rules.board import discarded
from ono99lan.rules.cards import LIMIT
from ono99lan.rules.events import Played
from ono99lan.text.language import Text, _, joined
from ono99lan.ui.screen.drawing.cards import draw_face
from ono99lan.ui.screen.drawing.layout import Layout
from ono99lan.ui.screen.drawing.players import draw_players, plate_of
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas

FRAME_SECONDS = 1 / 30
_FLIGHT_SECONDS = 0.25
_MOMENT_SECONDS = 0.7
_SPARKS = 28
# A place in your own hand, its player's seat, or the pile that it was dragged to.
CardOrigin = int | Literal["seat", "pile"]


class MoveInMotion(NamedTuple):
    played: Played
    origin: CardOrigin
    began: float


def draw_move(canvas: Canvas, layout: Layout, view: SeatView, move: MoveInMotion, now: float) -> None:
    """The middle of the table, as `draw_players` has it once all is still."""
    played, flight = move.played, 0 if move.origin == "pile" else _FLIGHT_SECONDS
    age = now - move.began
    done = (age - flight) / _MOMENT_SECONDS
    is_over, owes_two = played.total >= LIMIT, played.owed == 2 and played.turn is not None
    if done >= 1 or (done >= 0 and not (is_over or owes_two or played.move == "reverse")):
        draw_players(canvas, layout, view)
        return
    canvas.expires_in(FRAME_SECONDS)
    if done < 0:
        draw_players(canvas, layout, view, is_card_in_the_air=True)
        start = (
            layout.hand[move.origin] if isinstance(move.origin, int) else plate_of(layout, view, played.seat)
        )
        box = _on_the_way(layout.discard, start, layout.discard, 1 - (1 - age / flight) ** 2)
        draw_face(
            canvas, box._replace(y=max(box.y, layout.ring.y)), discarded(played.move)[0], view.board.rules
        )
        return
    draw_players(canvas, layout, view, spin=round(done * 18) if played.move == "reverse" else None)
    if is_over:
        _draw_burst(canvas, layout, done)
        _draw_ribbon(canvas, layout, _("O'NO! {total}", total=played.total), "ono")
    elif played.turn is not None and owes_two:
        _draw_two_cards(canvas, layout, plate_of(layout, view, played.turn), done)
        _draw_ribbon(canvas, layout, _("PLAY TWO!"), "double")
    else:
        arrows = "►►" if played.direction == 1 else "◄◄"
        _draw_ribbon(canvas, layout, joined(" ", [arrows, _("REVERSE!"), arrows]), "turnround")


def _on_the_way(card: Box, start: Box, end: Box, share: float) -> Box:
    """A box of the card's size, that share of the way from the middle of one box to that of the other."""
    start_x, start_y = start.x + (start.width - card.width) / 2, start.y + (start.height - card.height) / 2
    end_x, end_y = end.x + (end.width - card.width) / 2, end.y + (end.height - card.height) / 2
    return card._replace(
        x=round(start_x + (end_x - start_x) * share), y=round(start_y + (end_y - start_y) * share)
    )


def _draw_ribbon(canvas: Canvas, layout: Layout, text: Text, look: str) -> None:
    row = Box(layout.discard.x, layout.discard.bottom, layout.pile.right - layout.discard.x)
    canvas.fill(row, look)
    canvas.line(row, text, look, "centre")


def _draw_two_cards(canvas: Canvas, layout: Layout, plate: Box, done: float) -> None:
    for number, shift in enumerate((-3, 3)):
        share = min(max(done * 2 - number * 0.4, 0), 1)
        card = _on_the_way(Box(0, 0, 5, 3), layout.discard, plate._replace(x=plate.x + shift), share)
        canvas.frame(card, "double")
        canvas.line(card.row(1), str(number + 1), "double", "centre")


def _draw_burst(canvas: Canvas, layout: Layout, done: float) -> None:
    """Rings of sparks spread from the card, which stays in view."""
    pile, ring = layout.discard, layout.ring
    for spark in range(3 * _SPARKS):
        wave, angle = spark // _SPARKS, tau * (spark + spark // _SPARKS / 2) / _SPARKS
        reach = (0.25 + done * 0.9 - wave * 0.16) * ring.height
        x, y = (
            round(pile.x + pile.width / 2 + 2 * reach * cos(angle)),
            round(pile.y + pile.height // 2 + reach * sin(angle)),
        )
        if reach > 0 and ring.holds(x, y) and not pile.holds(x, y):
            canvas.put(x, y, "*", ("ono", "turn", "hold")[wave])
