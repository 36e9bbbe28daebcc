"""What can be typed at a table: the commands of the specs, and the questions that only lines ask."""

from ono99lan.errors import UserError
from ono99lan.model import commands as c
from ono99lan.player.offers import options, specs
from ono99lan.player.offers.card_outcomes import outcomes
from ono99lan.player.offers.commands import SeatCommand
from ono99lan.player.offers.help import help_text
from ono99lan.player.offers.situation import Situation
from ono99lan.player.offers.spec import check_no_words
from ono99lan.player.offers.typed_cards import played_card
from ono99lan.player.seat.seat import Seat
from ono99lan.text import status
from ono99lan.text.language import Text, _, in_lines
from ono99lan.text.rulebook import plain_rulebook
from ono99lan.text.typed_numbers import read_number
from ono99lan.text.typed_words import NO, YES, TypedLine, Verb
from ono99lan.ui.lines.prompts import split_text

_LOG_LINES = 6
REPEAT = Verb("repeat", _("hear again what was last said"))
# What is answered with sentences, and changes nothing at the table.
ASKS = (
    Verb("hand", _("hear your cards and the total"), also=("cards",)),
    Verb("total", _("hear the total")),
    Verb("log", _("hear the latest moves; log 20 goes further back"), "[N]"),
    REPEAT,
    Verb("table", _("hear who is at the table, and how they stand"), also=("look", "who", "standings")),
    Verb("chart", _("hear the tokens or the scores, hand by hand")),
    Verb(
        "review",
        _("after the match, hear what your choices cost; try 1 plays a moment again"),
        "[NAME] [luck|all]",
    ),
    Verb("try"),
    Verb("rules", _("hear the rules in force")),
    Verb("help", _("hear the commands, or what one does"), "[COMMAND]", ("?",)),
    YES,
    NO,
)
TABLE_VERBS = (*ASKS, *specs.VERBS)


def read_line(text: str, now: Situation) -> SeatCommand | TypedLine:
    """Read a typed command. A line that only asks is returned as it is. Raises UserError for nonsense."""
    line = TypedLine(text, TABLE_VERBS, now.language)
    if move := played_card(line, now.language):
        return c.PlayCard(move)
    if line.verb == "set" and options.is_a_question(line.rest, options.AT_THE_TABLE, now.language):
        return line
    if all(line.verb != each.english for each in ASKS):
        return specs.read_command(line, now, ASKS)
    if line.verb not in ("review", "try", "help", "log"):
        check_no_words(line)
    return line


def answer(line: TypedLine, seat: Seat) -> Text:
    """Answer a line that only asks, with the least that will do."""
    view, language = seat.view, seat.situation().language
    match line.verb:
        case "help":
            return help_text(line.rest, ASKS, seat.situation())
        case "hand":
            return status.your_hand(view, outcomes(view))
        case "total":
            return status.the_total(view)
        case "log":
            count = max(read_number(line.rest, language) or _LOG_LINES, 1)
            return in_lines(*(each.text for each in [*seat.feed.log][-count:]))
        case "table":
            return in_lines(*status.the_table(view), *split_text(view))
        case "rules":
            return plain_rulebook(view.board.rules, view.table.options)
        case "set":
            among = options.changeable(view.table, seat.is_solo)
            return options.options_text(
                line.rest, options.AT_THE_TABLE if line.rest else among, seat.choices, language
            )
        case "yes":
            raise UserError("nothing_to_confirm")
    return _("Nothing was done.")
