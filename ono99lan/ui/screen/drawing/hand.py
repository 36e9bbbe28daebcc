"""Your own cards, each over what it would make."""

from ono99lan.model.seat_view import SeatView
from ono99lan.player.offers.card_outcomes import outcome_of
from ono99lan.text.cells import width
from ono99lan.text.language import Text
from ono99lan.text.table_status import outcome_label
from ono99lan.ui.screen.drawing.cards import draw_back, draw_face, draw_gap
from ono99lan.ui.screen.drawing.layout import Layout
from ono99lan.ui.screen.held_cards import HeldCards
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas


def draw_hand(canvas: Canvas, layout: Layout, view: SeatView, cards: HeldCards) -> None:
    for slot, card in enumerate(cards.slots):
        place = layout.hand[slot]
        if card is None:
            draw_gap(canvas, place)
            continue
        outcome = outcome_of(view, card)
        if cards.carried and cards.carried.slot == slot:
            draw_gap(canvas, place)
        else:
            box = cards.box(layout, slot)
            draw_face(
                canvas, box, card, view.board.rules, slot == cards.chosen, outcome.is_barred, f"[{slot + 1}]"
            )
        text = canvas.render(outcome_label(outcome))
        look = "felt strong" if view.board.turn == view.seat and not outcome.is_barred else "felt dim"
        if outcome.kind == "loses":
            text, look = f" {text} " if width(text) < place.width else text, "alarm"
        elif outcome.kind == "deflects":
            look = "felt gold"
        canvas.line(Box(place.x - 1, layout.outcomes.y, place.width + 2), text, look, "centre")


def draw_covered_hand(canvas: Canvas, layout: Layout, label: Text = "") -> None:
    for box in layout.hand:
        draw_back(canvas, box)
    if label:
        canvas.line(layout.outcomes, label, "felt gold", "centre")


def draw_carried(canvas: Canvas, view: SeatView, cards: HeldCards) -> None:
    if cards.carried and (card := cards.slots[cards.carried.slot]):
        draw_face(canvas, cards.carried.box, card, view.board.rules, chosen=True)
