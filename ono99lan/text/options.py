"""What each table option is called and does, by its key in `Choices`."""

from ono99lan.model.choices import IN_SECONDS
from ono99lan.model.table import Options
from ono99lan.text.language import N_, P_, _, ngettext, sentences
from ono99lan.text.words import value_name

# fmt: off
WORDS: dict[str, tuple[N_, N_]] = {
    "rules": (N_("Edition"), N_(
        "classic is the 1980s game. In computer, an O'NO 99 card is stuck. "
        "In modern, the last one in wins.")),
    "match": (N_("Match"), N_(
        "tokens: pay one for a lost hand. score: points for cards left in hand. single: one hand.")),
    "tokens": (N_("Tokens each"), N_("Fewer tokens make a shorter match.")),
    "score_limit": (N_("Score limit"), N_("A player over this score is out.")),
    "minus_ten_points": (N_("Minus Ten scores"), N_("What a Minus Ten left in your hand scores.")),
    "ono_on_tens": (N_("O'NO on tens"), N_("While the total ends in 0, an O'NO 99 card plays safely.")),
    "hold_deflects": (N_("Hold passes 2 on"), N_("A Hold passes a Double Play on to the next player.")),
    "manual_draw": (N_("Manual draw"), N_("Draw for yourself after playing, or be a card short.")),
    "bots": (N_("Bots"), N_("How many computer players sit at the table.")),
    "level": (N_("Bot level"), N_("easy makes mistakes, normal plays sensibly, expert counts cards.")),
    "pace": (N_("Bot pause"), N_("Seconds that a bot waits before it plays.")),
    "turn_time": (N_("Turn clock"), N_("Seconds for a move, after which a bot makes it. 0 is no clock.")),
    "hints": (N_("Hints"), N_("Whether players may ask which card the expert would play.")),
    "grace": (N_("Wait if Wi-Fi drops"), N_(
        "Seconds to wait on the turn of someone whose connection dropped, before a bot stands in.")),
    "private": (N_("Private"), N_("Only those who know a short code can join or watch.")),
}
# fmt: on
_ON, _OFF, _NO_TIME = P_("an option", "on"), P_("an option", "off"), P_("an option, in seconds", "none")
_AS_TYPED = {
    each.english.replace(" ", "_"): each
    for each in (
        P_("an option, as it is typed", "rules"),
        P_("an option, as it is typed", "match"),
        P_("an option, as it is typed", "tokens"),
        P_("an option, as it is typed", "score limit"),
        P_("an option, as it is typed", "minus ten points"),
        P_("an option, as it is typed", "ono on tens"),
        P_("an option, as it is typed", "hold deflects"),
        P_("an option, as it is typed", "manual draw"),
        P_("an option, as it is typed", "bots"),
        P_("an option, as it is typed", "level"),
        P_("an option, as it is typed", "pace"),
        P_("an option, as it is typed", "turn time"),
        P_("an option, as it is typed", "hints"),
        P_("an option, as it is typed", "grace"),
        P_("an option, as it is typed", "private"),
    )
}


def typed_option(key: str) -> str:
    return _AS_TYPED[key]()


def value_words(key: str, value: object) -> str:
    if isinstance(value, bool):
        return _ON() if value else _OFF()
    if key in IN_SECONDS:
        return _("{seconds:g} s", seconds=value) if value else _NO_TIME()
    return value_name(value) if isinstance(value, str) else str(value)


def option_sentence(key: str, value: object) -> str:
    return sentences(
        _("{option} is {value}.", option=typed_option(key), value=value_words(key, value)),
        WORDS[key][1](),
    )


def option_changes(old: Options, new: Options) -> list[str]:
    pace = ngettext(
        "Bots now wait {count:g} second before they play.",
        "Bots now wait {count:g} seconds before they play.",
        new.pace_ms / 1000,
    )
    clock = ngettext(
        "A move may now take {count:g} second.", "A move may now take {count:g} seconds.", new.turn_ms / 1000
    )
    grace = ngettext(
        "If somebody's Wi-Fi drops, the table now waits {count:g} second for them.",
        "If somebody's Wi-Fi drops, the table now waits {count:g} seconds for them.",
        new.grace_ms / 1000,
    )
    said = {
        "level": _("The bots' level is now {level}.", level=value_name(new.level)),
        "pace_ms": pace if new.pace_ms else _("Bots now play at once."),
        "turn_ms": clock if new.turn_ms else _("The turn clock is now off."),
        "grace_ms": grace,
        "hints": _("Hints are now on.") if new.hints else _("Hints are now off."),
    }
    return [text for field, text in said.items() if getattr(old, field) != getattr(new, field)]
