"""The words that the page says by itself, as when it has no laptop to ask."""

from ono99lan.model import limits
from ono99lan.player.seat.presentation import HOW_TO_PLAY
from ono99lan.text.language import N_, Language, _, pgettext
from ono99lan.text.language_choice import language_names
from ono99lan.text.rulebook import Section
from ono99lan.text.shared import ASK_NAME, DRAW_PILE, LANGUAGE, PHRASES, SCAN_THE_CODE
from ono99lan.ui.emblems import EMBLEMS
from ono99lan.ui.web.phone_state import ADJOURNED

_UNDER_EACH = _("Under each card is the total that it would make. With a keyboard, press 1 to 4 twice.")
HOW_TO_TAP = Section(_("Playing a card"), [HOW_TO_PLAY["touch"], _UNDER_EACH])

# `index.html` has it in English, for a browser that runs no script.
TOO_OLD = N_(
    "This browser is too old for the game, or has JavaScript turned off. Update it, or use another device. "
    "The game needs iOS 15.4, Chrome 88 or Firefox 98."
)


def page_words(language: Language) -> dict[str, object]:
    words = {
        "askName": ASK_NAME,
        "askInvitation": _("Type the invitation that the laptop shows, or scan its code."),
        "nameNeeded": _("Type your name first."),
        "join": _("Join"),
        "watch": _("Watch"),
        "ok": _("OK"),
        "back": _("Back"),
        "close": _("Close"),
        "invitationNeeded": _("Type the invitation first. It is the eight letters and digits on the laptop."),
        "ended": _("The table that this page was at has ended, or has stopped for the night."),
        "adjourned": ADJOURNED,
        "joinAgain": _("Join again"),
        "scan": SCAN_THE_CODE,
        "orOpen": _("Or, in its browser, open"),
        "andType": _("and type the invitation"),
        "rubOut": _("rub out"),
        "previous": _("Previous value"),
        "next": _("Next value"),
        "notEncrypted": _("This link is not encrypted, and the laptop could see your cards."),
        "reconnecting": _("Reconnecting…"),
        "stillLooking": _(
            "No laptop of this table answers. Check that you are on its Wi-Fi. "
            "If the laptop has a new address, scan its code again."
        ),
        "youLeft": _("You have left the table."),
        "playHere": _("Play here"),
        "comeBack": _("Come back"),
        "tryAgain": _("Try again"),
        "tapAgain": _("Tap it again to play it."),
        "menu": _("Menu"),
        "chat": _("Chat"),
        "message": _("Your message"),
        "send": _("Send"),
        "rules": _("Rules"),
        "players": _("Players"),
        "log": _("What has happened"),
        "sound": _("Sound and vibration"),
        "language": LANGUAGE,
        "browserLanguage": _("Automatic"),
        "hand": _("Your cards"),
        "total": _("Total"),
        "discard": pgettext("under a pile, in 9 cells", "discard"),
        "drawPile": DRAW_PILE,
        "seconds": _("Seconds left"),
        "lesson": _("Learn to play"),
        "everyChoice": _("Every choice"),
        "tryItAgain": _("Try it again"),
        "earlier": _("The choice before"),
        "later": _("The next choice"),
    }
    return {
        "words": words,
        "phrases": [{"label": each(), "text": each.english, "sign": sign} for each, sign in PHRASES.items()],
        "emblems": [{"shape": each.shape, "colour": each.colour} for each in EMBLEMS],
        "language": language.code,
        "languages": language_names(),
        "nameChars": limits.NAME_CHARS,
        "chatChars": limits.CHAT_CHARS,
    }
