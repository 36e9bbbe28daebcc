"""The words of the phones' page that the terminal has no use for."""

from ono99lan.model import limits
from ono99lan.text import actions, screen, screen_table
from ono99lan.text.language import N_, _
from ono99lan.text.rulebook import Section

I_AM = N_("I am {name}")
LATE = N_("The match has begun. You watch until the host deals you in.")
SITTING_DOWN = N_("Taking your seat…")
NO_HOST = N_("The table is waiting for its host. Your seat is kept.")
FULL = N_("The table is full. You can watch, or ask the host to make room.")
OPEN_ELSEWHERE = N_("Your seat is open in another tab, or on another phone.")
REMOVED = N_("The host removed you from this table. If they let you back in, tap Try again.")
YOU_LEFT = N_("You have left the table.")
ADJOURNED = N_("The host has stopped for tonight. When the match is resumed, this page takes you back to it.")
TAP_TO_COME_BACK = N_("Tap anywhere to play again.")
TAP_TO_DRAW = N_("Tap the draw pile, before the next card is played.")
TAP_TO_PLAY = N_("Tap a card twice, or drag it onto the pile.")


def how_to_play() -> Section:
    return Section(
        screen.HOW_TO_PLAY_TITLE(),
        [
            TAP_TO_PLAY(),
            _("Under each card is the total that it would make. With a keyboard, press 1 to 4 twice."),
        ],
    )


def page_words() -> dict[str, object]:
    """All that the page says by itself, as when it has no laptop to ask."""
    words = {
        "askName": screen.ASK_NAME(),
        "askInvitation": _("Type the invitation that the laptop shows, or scan its code."),
        "nameNeeded": _("Type your name first."),
        "join": screen.JOIN(),
        "watch": screen.WATCH(),
        "ok": screen.OK(),
        "back": screen.BACK(),
        "close": screen.CLOSE(),
        "offers": _("Were you playing already?"),
        "claiming": _("Ask the player at the laptop to say yes."),
        "claimRefused": _("That seat was not given back. Ask the player at the laptop."),
        "notEncrypted": _("This link is not encrypted, and the laptop could see your cards."),
        "reconnecting": _("Reconnecting…"),
        "stillLooking": _(
            "No laptop of this table answers. Check that you are on its Wi-Fi. "
            "If the laptop has a new address, scan its code again."
        ),
        "youLeft": YOU_LEFT(),
        "watcher": _("Watcher"),
        "playHere": _("Play here"),
        "comeBack": _("Come back"),
        "tryAgain": _("Try again"),
        "tapAgain": _("Tap it again to play it."),
        "menu": screen.MENU(),
        "chat": screen.CHAT(),
        "message": _("Your message"),
        "send": screen.SEND(),
        "rules": screen.RULES(),
        "players": screen.PLAYERS(),
        "log": screen.LOG(),
        "sound": _("Sound and vibration"),
        "language": screen.LANGUAGE(),
        "browserLanguage": _("Automatic"),
        "leave": actions.LEAVE(),
        "hand": _("Your cards"),
        "total": _("Total"),
        "discard": screen_table.DISCARD(),
        "drawPile": screen_table.DRAW_PILE(),
        "seconds": _("Seconds left"),
    }
    return {
        "words": words,
        "phrases": [{"label": each(), "text": each.english} for each in screen.PHRASES],
        "nameChars": limits.NAME_CHARS,
        "chatChars": limits.CHAT_CHARS,
    }
