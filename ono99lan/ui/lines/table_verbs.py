"""What can be typed at a table: the commands of the specs, and the questions that only lines ask."""

from ono99lan.model import commands as c
from ono99lan.player.offers import specs
from ono99lan.player.offers.commands import SeatCommand
from ono99lan.player.offers.situation import Situation
from ono99lan.player.offers.spec import check_no_words
from ono99lan.player.offers.typed_cards import played_card
from ono99lan.text.language import _
from ono99lan.text.typed_words import NO, YES, TypedLine, Verb

# What is answered with sentences, and changes nothing at the table.
ASKS = (
    Verb("hand", _("hear your cards and the total"), also=("cards",)),
    Verb("table", _("hear who is at the table, and how they stand"), also=("look", "who", "standings")),
    Verb("chart", _("hear the tokens or the scores, hand by hand")),
    Verb(
        "review",
        _("after the match, hear what your choices cost; try 1 plays a moment again"),
        "[NAME] [all]",
    ),
    Verb("try"),
    Verb("rules", _("hear the rules in force")),
    Verb("help", also=("?",)),
    YES,
    NO,
)
TABLE_VERBS = (*ASKS, *specs.VERBS)


def read_line(text: str, now: Situation) -> SeatCommand | TypedLine:
    """Read a typed command. A line that only asks is returned as it is. Raises UserError for nonsense."""
    line = TypedLine(text, TABLE_VERBS, now.language)
    if move := played_card(line, now.language):
        return c.PlayCard(move)
    if (line.verb, line.rest) != ("set", "") and all(line.verb != each.english for each in ASKS):
        return specs.read_command(line, now, ASKS)
    if line.verb not in ("review", "try"):
        check_no_words(line)
    return line
