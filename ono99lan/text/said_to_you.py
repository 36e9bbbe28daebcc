"""What the log says to a player of their own events, where `narration.py` would use their name."""

from ono99lan.model import events as e
from ono99lan.model.table import Table
from ono99lan.rules import events as game
from ono99lan.text.language import N_, Text, _, ngettext, sentences
from ono99lan.text.words import all_of, name_of

HOW_YOUR_HAND_ENDED = {
    "reached_99": N_("You lose the hand by taking the total to {total}."),
    "no_move": N_("You lose the hand, with no card that may be played."),
    "four_onos": N_("You lose the hand by holding all four O'NO 99 cards."),
    "last_one": N_("You are the last one left."),
}


def said_to_you(event: e.ShownEvent, table: Table, you: int) -> Text:
    """Give the sentence for an event that is only about that seat, or else nothing."""
    match event:
        case game.Dealt(turn) if turn == you:
            return sentences(_("Hand {number} is dealt.", number=table.board.hand_number), _("You lead."))
        case e.OrganiserNamed(key) if table.seat_of(key) == you:
            return _("You run the table now.")
        case _ if getattr(event, "seat", None) != you:
            return ""
        case game.Drew(reshuffled=False):
            return _("You draw.")
        case game.DroppedOut():
            return _("You have no card that fits, and drop out.")
        case e.Seated(head_start=int(change)) | e.TokensGiven(tokens=change) if change > 0:
            return _("The host gives you a head start.")
        case e.Seated(head_start=int()) | e.TokensGiven():
            return _("The host takes back some of your head start.")
        case e.Seated():
            return _("You sit down.")
        case e.Reseated():
            return _("Your seat and cards have moved to this device.")
        case e.Renamed(name=name):
            return _("You are now called {name}.", name=name)
        case e.StatusChanged(new_rules=True):
            return _("You have to get ready again, for the new rules.")
        case e.StatusChanged(status="here"):
            return _("You are back at the table.")
        case e.StatusChanged(idle=True):
            return _("The table has stopped waiting for you.")
        case e.StoodIn():
            return _("A bot is playing for you, until you are back.")
        case e.TimedOut():
            return _("Your time ran out, so a bot played your card.")
    return ""


def you_go_out(table: Table, you: int) -> Text:
    rules = table.board.rules
    if rules.match != "score":
        return _("You have no token to pay, and are out.")
    return ngettext(
        "You have {count} point, which is over {limit}, and are out.",
        "You have {count} points, which is over {limit}, and are out.",
        table.board.standings[you].score,
        limit=rules.score_limit,
    )


def you_pay(left: int) -> Text:
    if not left:
        return _("You pay your last token, and are out at the next loss.")
    return ngettext(
        "You pay a token, and have {count} left.", "You pay a token, and have {count} left.", left
    )


def you_won(table: Table) -> Text:
    if len(winners := table.board.winners) == 1:
        return _("You win the match!")
    return _("You share the win: {names}.", names=all_of([name_of(table, seat) for seat in winners]))
