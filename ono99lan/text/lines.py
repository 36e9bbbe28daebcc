"""What only the line modes and the printing commands say."""

import re
from collections.abc import Sequence

from ono99lan.found import Found
from ono99lan.text import words
from ono99lan.text.errors import NO_TABLE_ADVICE
from ono99lan.text.language import N_, _, labelled, ngettext, sentences, with_full_stop
from ono99lan.text.typed_words import as_typed

# Each command as it is typed, and what it does.
FOR_EVERYONE = {
    "play CARD": N_("play a card, such as: play 7, play hold, play minus ten. The card alone will do"),
    "redraw": N_("swap four O'NO 99 cards, in the modern edition"),
    "draw": N_("take your card, under manual draw"),
    "ready": N_("be ready for the next hand"),
    "hint": N_("ask which card the expert would play"),
    "hand": N_("hear your cards and the total"),
    "table": N_("hear who is at the table, and how they stand"),
    "chart": N_("hear the tokens or the scores, hand by hand"),
    "review [NAME] [all]": N_("after the match, hear what your choices cost; try 1 plays a moment again"),
    "rules": N_("hear the rules in force"),
    "say TEXT": N_("chat"),
    "mute NAME": N_("hide somebody's chat; unmute NAME shows it again"),
    "bell on|off": N_("ring on your turn, or not"),
    "language NAME": N_("change your language; language alone lists them"),
    "pause": N_("ask the host for a pause"),
    "back": N_("take your seat back from a bot that the host put in it"),
    "sit": N_("ask for a seat, if you are watching"),
    "rematch": N_("play again"),
    "takeover": N_("go on as the host, when the host or too many players are gone"),
    "put away": N_("leave a match that went on without you, so that resume no longer offers it"),
    "follow": N_("go over to the other table, if the match has split in two"),
    "phones": N_("invite phones, which then play through this computer"),
    "allow NAME": N_("give a phone the seat that it asks to have back; deny NAME refuses"),
    "with NAME": N_("seat somebody else at this keyboard; without NAME has them leave"),
    "quit": N_("leave the table"),
}
FOR_THE_HOST = {
    "start": N_("start the match"),
    "add [LEVEL] [for BOT]": N_("add a bot, or change one: easy, normal or expert"),
    "open": N_("open a game against the computer to friends on this network"),
    "quick": N_("make it a quick match"),
    "set [OPTION VALUE]": N_("hear the options, or change one, such as: set tokens 2"),
    "pause": N_("stop every clock; unpause goes on"),
    "end": N_("end the match now, with standings"),
    "give NAME [N]": N_("give somebody a head start, in tokens or points; take NAME takes one back"),
    "seat NAME [for BOT]": N_("deal a watcher in at the next hand"),
    "nudge [NAME]": N_("ring for somebody who has wandered off"),
    "skip NAME": N_("let a bot play for somebody, until they are back or touch a key"),
    "skip": N_("skip to the result, when nobody who is still in is here"),
    "retire NAME": N_("retire the bot in the seat of somebody who left; keep NAME keeps it"),
    "remove NAME": N_("remove a player, a watcher or a bot; undo lets them back"),
    "promote NAME": N_("make somebody else the host, and stay in the game"),
    "adjourn": N_("stop for tonight; everyone leaves, and resume goes on from the same move"),
    "close": N_("close the table for everyone; an unfinished match stays in My matches"),
}
_PLACEHOLDERS = (N_("CARD"), N_("NAME"), N_("TEXT"), N_("LEVEL"), N_("BOT"), N_("OPTION"), N_("VALUE"))

TYPE_DRAW = N_("Take your card. Type: draw")
TYPE_A_CARD = N_("To play a card, type its name, such as: {card}")
TYPE_READY = N_("Type ready for the next hand.")
TYPE_REMATCH = N_(
    "Type rematch to play again, review to tell luck from play, chart to hear it hand by hand, or quit."
)
TYPE_START = N_("Type start when everyone is here, add for a bot, or help.")
TYPE_READY_TO_BEGIN = N_("Type ready when you want to begin, or help.")
WAIT_FOR_START = N_("Wait for the host to start. For the commands, type: help")
TYPE_FOLLOW = N_("To join them, type: follow")
TYPE_TAKEOVER = N_("Wait for them, or go on without them: takeover")
TYPE_PUT_AWAY = N_("If the match went on without you, type: put away")
TYPE_UNPAUSE = N_("The game is paused. Wait for {names}, or type: unpause")
TYPE_PAUSE = N_("To agree, type: pause")
TYPE_SKIP_THE_AWAY = N_("To let bots play the rest of the match instead, type: skip")
TYPE_SKIP = N_("Only bots are left in. To go straight to the result, type: skip")
TYPE_BACK = N_("A bot is playing for you. Press Enter to play again.")
TYPE_SEAT = N_("To deal them in at the next hand, type: seat {name}")
TYPE_YES = N_("Type yes to play it anyway, or play another.")
TYPE_YES_TO_GO_AHEAD = N_("To go ahead, type: yes")
TYPE_YES_OR_SAY = N_("If so, type: yes. To chat, begin with say.")
PASS_TO = N_("Pass to {name}. {name}, press Enter to see your cards.")
TYPE_ALLOW = N_("If that is {name}, type: allow {name}")
NOT_DONE = N_("Nothing was done.")

MENU = N_(
    "Type join, host, new (to play the computer), learn, resume, matches, review, stats, list, rules, set, "
    "name, language, with NAME or quit. "
    "After join or watch you can give a table's number, its name or an address."
)
SOLO_PLAYERS = N_("A new game is for {names}. To play alone again, type: without")
YOUR_NAME = N_("Your name is {name}.")
WHICH_TABLE = N_("Which table? Type its number.")
TYPE_CODE = N_("{table} is private. Type its code.")

FINE = N_("ok")
NOT_FINE = N_("CHECK")
TERMINAL = N_("Terminal: {finding}")
NO_TERMINAL = N_("There is none here, so the game would print plain sentences.")
SMALL_TERMINAL = N_("It is {columns} by {rows}. Make the window at least 80 by 24, or use --plain.")
# By whether it is in ASCII, and whether it is in colour.
GOOD_TERMINAL = {
    (False, True): N_("It is {columns} by {rows}, and the table is drawn in line characters, in colour."),
    (False, False): N_(
        "It is {columns} by {rows}, and the table is drawn in line characters, with no colour."
    ),
    (True, True): N_("It is {columns} by {rows}, and the table is drawn in ASCII characters, in colour."),
    (True, False): N_(
        "It is {columns} by {rows}, and the table is drawn in ASCII characters, with no colour."
    ),
}
GIT_BASH = N_("For the full screen, use Windows Terminal rather than Git Bash.")
DUMB_TERMINAL = N_("This terminal cannot draw the table. For the full screen, use another one.")
OLD_CONSOLE = N_("This console cannot draw the table. For the full screen, use Windows Terminal.")


def commands_explained(is_host: bool) -> str:
    placeholders = {each.english: each() for each in _PLACEHOLDERS}
    lines = []
    for command, does in (FOR_EVERYONE | FOR_THE_HOST if is_host else FOR_EVERYONE).items():
        usage = re.sub("[A-Z]{2,}", lambda word: placeholders[word[0]], as_typed(command))
        lines.append(with_full_stop(labelled(usage, does())))
    return "\n".join(lines)


def starts_at(people: int) -> str:
    return ngettext(
        "The match starts once {count} person is seated.",
        "The match starts once {count} people are seated.",
        people,
    )


def invitation(table: str, addresses: Sequence[str], code: str | None) -> list[str]:
    lines = [
        sentences(
            _("{table} is open.", table=table),
            _("Its code is: {code}.", code=code) if code else "",
            _("Friends on this network type: ono99lan join"),
        ),
        _("If that finds nothing, they type: {command}", command=words.join_command(addresses[0], code)),
    ]
    if addresses[1:]:
        lines.append(_("This computer is also at {addresses}.", addresses=words.all_of(addresses[1:])))
    return lines


def tables_listed(tables: Sequence[Found]) -> str:
    numbered = [
        f"{at}. {labelled(words.table_at(each), words.listing_words(each))}"
        for at, each in enumerate(tables, 1)
    ]
    return "\n".join(numbered) or sentences(_("No table is open nearby."), NO_TABLE_ADVICE())


def lines_left_out(count: int) -> str:
    return ngettext(
        "{count} line was left out, because nothing was reading.",
        "{count} lines were left out, because nothing was reading.",
        count,
    )


def still_looking() -> str:
    return sentences(_("No table yet; still looking."), NO_TABLE_ADVICE())


def replay_checked(verified: int, unchecked: int) -> str:
    return ngettext(
        "No mismatch was found: {count} hand verified, {unchecked} unchecked.",
        "No mismatch was found: {count} hands verified, {unchecked} unchecked.",
        verified,
        unchecked=unchecked,
    )
