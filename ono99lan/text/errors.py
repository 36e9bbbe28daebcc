"""The sentence for each error: its cause, and the next step."""

import errno
import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import cast

from ono99lan.errors import ErrorCode, TurnedAway, UserError
from ono99lan.text.language import N_, Text, _, listed, ngettext, sentences
from ono99lan.text.words import table_title, typed_option, value_name
from ono99lan.wire.fallback_text import (
    ADJOURNED,
    CALLER_IS_OLDER,
    GOODBYES,
    HOST_IS_OLDER,
    REFUSALS,
    SEAT_GIVEN,
)

NO_TABLE_ADVICE = _(
    "Is everyone on the same Wi-Fi? Try the address on the host's screen. Some Wi-Fi keeps laptops apart: "
    "a phone's hotspot works. For more help, run: ono99lan doctor"
)


def _start_at(count: int, start_at: int) -> Text:
    return ngettext(
        "There is room for {count} person, so --start-at {start_at} cannot work.",
        "There is room for {count} people, so --start-at {start_at} cannot work.",
        count,
        start_at=start_at,
    )


# A fact that is a list is joined by commas, and one that is another error stands as a sentence of its own.
# fmt: off
SENTENCES: dict[ErrorCode, Callable[..., Text]] = {
    # Rules and options.
    "no_such_edition": N_("There is no edition called {edition}. Choose classic, computer or modern."),
    "no_such_match": N_("The {edition} edition has no {match} match. It is played as {formats}."),
    "no_manual_draw": N_(
        "Manual drawing belongs to classic and computer. Leave it out, or play one of them."),
    "no_hold_card": N_("The {edition} deck has no Hold card, so leave out whether a Hold deflects."),
    "only_in_match_format": N_(
        "The option {option} only counts in a {format} match, and this is a {match} match. "
        "Leave it out, or choose the {format} match."),
    "out_of_range": N_("The option {option} must be from {least} to {most}, not {number}."),
    "not_a_setting": N_("{key} is not a setting; take it out."),
    "misspelt_setting": N_("{key} is not a setting; did you mean {near}?"),
    "not_one_of": N_("The option {key} must be one of {words}."),
    "not_a_whole_number": N_("The option {key} must be a whole number from {least} to {most}."),
    "not_seconds": N_("The option {key} must be a number of seconds, 0 or more."),
    "not_text": N_("The option {key} must be text in quotes."),
    "not_true_or_false": N_("The option {key} must be true or false."),
    "bot_count": N_("The {edition} edition seats 2 to {seats}, so choose {least} to {most} bots."),
    "not_a_bot_count": N_("The option {key} must be a number of bots, such as 3."),
    "start_at": _start_at,
    "bad_code": N_("A code needs letters or digits in it. Try one like: tiger lemon 42"),
    "no_such_bot": N_("There is no player called {name!r}. Choose from {names}."),
    "no_bot_file": N_("There is no file {file}. Name a bot as FILE.py:FUNCTION."),
    "no_bot_function": N_("{file} has no function called {function}. Name a bot as FILE.py:FUNCTION."),
    "bot_file_failed": N_("{file} could not be loaded. Its traceback shows what to mend."),
    "bot_raised": N_("The bot {name} raised an error. Its traceback shows what to mend."),
    "bot_illegal": N_("The bot {name} answered {answer}. It has to return one of view.legal: {legal}."),
    "bot_too_slow": N_("The bot {name} gave no answer in {seconds} seconds, and is not asked again."),
    "bot_stood_in": N_("{failure} A normal bot plays whenever yours fails."),
    "arena_stopped": N_("Stopped before the end, so there is no result."),
    "not_a_count": N_("Give a whole number from 1 to {most}."),
    "arena_seats": N_("The {edition} edition takes 2 to {most} players, and you named {named}."),
    # The command line, and typed commands.
    "bad_arguments": N_("{mistake} For help, run: {program} --help"),
    "options_first": N_("Options go after the command. Start with: ono99lan {command}"),
    "no_such_command": N_("There is no command called {command}. Choose from: {commands}."),
    "plain_and_json": N_("--plain and --json cannot be used together. Choose one."),
    "which_card": N_("Say which card: a number, minus ten, hold, reverse, double or ono."),
    "nothing_to_say": N_("Put your words after it, such as: say good luck"),
    "bad_level": N_("A bot's level is one of {levels}."),
    "no_such_verb": N_("There is no command called {verb}. To chat, begin with say. For more, type: help"),
    "misspelt_verb": N_("There is no command called {verb}. Did you mean {near}? To chat, begin with say."),
    "words_after_verb": N_("Nothing was done: {verb} takes no words after it. To chat, type: say {words}"),
    "words_after_menu_verb": N_("Nothing was done: {verb} takes no words after it. Type it alone."),
    "on_or_off": N_("After {verb}, type on or off. To chat, put say before your words."),
    "sums_for_all": N_("Everyone does the sums at this table. Whoever runs it can type: set sums off"),
    "sums_need_a_seat": N_("Only a player does sums. Ask for a seat first."),
    "which_total": N_("Type the new total as a number, or type no to choose another card."),
    "which_language": N_("Say which language: {names}. For this computer's own, type: language system"),
    "which_option": N_("Give an option and its value, such as: set tokens 2. The options are: {options}."),
    "nothing_to_confirm": N_("There is nothing to confirm. For the commands, type: help"),
    "which_table": N_("Type a number from 1 to {most}."),
    "several_tables": N_("There are several tables: {tables}. Choose one with: ono99lan join ADDRESS"),
    "which_person": N_("Say who you mean: {names}."),
    "which_bot": N_("Say which bot you mean: {names}."),
    # Files.
    "settings_unreadable": N_("{path} could not be read ({cause}). Fix that, or move the file away."),
    "settings_not_utf8": N_("Line {line} of {path} is not UTF-8 text. Save the file again, choosing UTF-8."),
    "settings_not_toml": N_('{path} has a mistake: {cause}. Each line should look like: name = "Ann"'),
    "settings_rich_text": N_(
        "{path} was saved as rich text. In TextEdit, choose Format, then Make Plain Text, and save it."),
    "file_too_large": N_(
        "{path} is larger than the limit of {megabytes} MB, so it was not read. Move it elsewhere to go on."),
    "settings_mistake": N_("{path} has a mistake. {mistake}"),
    "journal_damaged": N_(
        "The journal {path} is damaged, and was left as it is. Restore a copy, or delete it in My matches."),
    "not_a_journal": N_(
        "{path} is not an ono99lan journal, or is damaged. It was left as it is; choose another file."),
    "journal_newer": N_(
        "The journal {path} is from a newer ono99lan, and was left as it is. Upgrade to open it."),
    "journal_unreadable": N_("{path} could not be read ({cause}). Check the name, and try again."),
    "cannot_save": N_(
        "This match cannot be saved ({cause}). Play goes on, but it may not resume after a crash. "
        "Make room in {folder}, or make it writable."),
    "old_seat_lost": N_("{trouble} You join as somebody new."),
    "earlier_match": N_("{trouble} This is the latest match that could be read."),
    "match_in_use": N_("That match is open in another window. Leave it there first."),
    "cannot_change": N_("{path} could not be changed ({cause}). Make it writable, and try again."),
    "which_match": N_("Give a match's number, from 1 to {most}. For the numbers, list the matches."),
    "no_such_hand": N_("That match has no hand {hand}. Choose from 1 to {most}."),
    "whose_review": N_("No person of that name played in this match. Choose from: {names}."),
    "nobody_to_review": N_("Only bots played in that match. Choose another: ono99lan matches"),
    "review_too_early": N_("The review is for a match that is over. For an earlier one: ono99lan review"),
    "review_is_a_hint": N_("That match is being played with hints off. Review it when it is over."),
    "people_unreadable": N_(
        "{path} is damaged, or from a newer ono99lan, so no names are merged. Upgrade, or move it away."),
    "people_unsaved": N_("That could not be saved. Make room in {folder}, or make it writable."),
    "whose_stats": N_("Nobody of that name is in the stats. Choose from: {names}."),
    "which_two": N_("Give two names. The second is the one that is kept. Choose from: {names}."),
    "nothing_to_part": N_("No other spelling is counted as {name}, so nothing was done."),
    "review_not_saved": N_("This match was not saved on this computer, so it cannot be reviewed."),
    "which_moment": N_("That is not in this review. Give a moment, 1 to 3, or a move, such as: move {move}"),
    "no_moment": N_("There is no choice to try again. Review a match in which you had one."),
    "not_this_card": N_("The {card} would be allowed, but try the card that this step is about."),
    "this_card_loses": N_("The {card} would make {total}, and lose. Try another card."),
    "only_redraw": N_("None of these can be played. Redraw instead."),
    "only_cards_here": N_("Type a card, or hand, hint, rules or again. To stop practising, type: quit"),
    "no_cards_saved": N_("That journal lacks the cards of its last hand. Start a new game: ono99lan solo"),
    "nothing_to_resume": N_(
        "There is no unfinished match to resume, or it is open in another window. "
        "For one that was closed or put away, look in My matches."),
    "nothing_to_resume_in": N_("There is no unfinished match in {path} to resume. Start a new one instead."),
    "nothing_to_resume_for": N_(
        "There is no unfinished match of {name}'s to resume, or it is open in another window. "
        "Start a new one instead."),
    "nothing_recorded": N_("No match has been recorded yet. Play one first: ono99lan solo"),
    "nothing_recorded_in": N_("No match is recorded in {path}. Choose another journal."),
    "replay_mismatch": N_("The match in {path} does not check out. The warnings above say what differed."),
    "no_temporary_file": N_(
        "A temporary file could not be written ({cause}). Free some disk space, and try again."),
    "cannot_trace": N_("{path} could not be written ({cause}). Fix that, or leave out --trace."),
    # The network.
    "no_such_address": N_("This computer has no address {address}. For the interface, choose from: {known}."),
    "no_certificate": N_(
        "The game could not set up its encryption. Start it again. If that fails too, install it again."),
    "no_port": N_("No network port could be opened ({cause}). To find out why, run: ono99lan doctor"),
    "other_port": N_("Port {wanted} could not be used, so this table is on port {port}."),
    "bad_port": N_("A port is from 1 to 65535, not {port}. Copy it from the host's screen."),
    "bad_address": N_(
        "{address} is not an address, which is four numbers from 0 to 255, such as 192.168.1.20. "
        "Copy it from the host's screen."),
    "no_mdns": N_(
        "Tables cannot be found by name here, because UDP port 5353 could not be opened ({cause}). "
        "Hosting and joining by address still work."),
    "no_mdns_to_join": N_("{trouble} Run: ono99lan join ADDRESS"),
    "not_a_table": N_(
        "Whatever is at {address}:{port} is not an ono99lan table. Check the address with the host."),
    "connection_refused": N_(
        "No table is open at {address}:{port}. Check the address and port on the host's screen."),
    "no_route": N_("This computer has no way to reach {address}:{port}. Join the same Wi-Fi as the host."),
    "no_answer": N_(
        "Nothing answered at {address}:{port}. A firewall may be in the way, or the Wi-Fi may keep laptops "
        "apart. For the fix, run on both computers: ono99lan doctor"),
    "other_table": N_("Another table is at {address}:{port} now. Look again with: ono99lan list"),
    "found_unreachable": N_(
        "{table} was found, but cannot be reached. The host's firewall has to let Python in. "
        "For the steps, run on both computers: ono99lan doctor"),
    "no_table": lambda: sentences(_("No table was found."), NO_TABLE_ADVICE),
    "no_table_called": lambda name: sentences(
        _("No table called {name} was found.", name=table_title(str(name))), NO_TABLE_ADVICE),
    "other_tables_only": N_("No table called {name} was found. Choose from: {others}."),
    # Joining and leaving.
    "turned_away": N_("The table turned you away ({reason}). Ask its host why."),
    "table_silent": N_("The table did not answer. Check that it is still open, and try again."),
    "code_needed": N_("That table is private. Ask the host for the code, and add --code CODE."),
    "table_has_no_code": N_(
        "That table has no code, so it may not be the one you want. If it is, leave out --code."),
    "host_lacks_code": N_(
        "That host does not know the code, so it is not the table you want. Ask your host."),
    "impostor": N_(
        "A computer at {address} claims to have this table, but nobody from the table vouches for it, "
        "so it was not joined."),
    "broken_host": N_(
        "The host sent something that makes no sense ({reason}), so this game left the table. "
        "Install the newest ono99lan on both computers, and join again."),
    "newer_host": N_(
        "The host sent something that only a newer ono99lan knows, so this game left the table. "
        "Install the newest one, and join again."),
    "broken_match": N_("The last host left a match that does not add up. Start a new one."),
    "adjourned": N_(ADJOURNED),
    "adjourned_unsaved": N_(
        "The host has stopped for tonight, but this computer could not save the latest moves. "
        "Make room on its disk. Any other laptop at the table still has them."),
    "left_unsaved": N_(
        "This computer could not save the latest moves. "
        "Make room on its disk. Any other laptop at the table still has them."),
    "put_away": N_("The match has been put away. It is still in My matches."),
    "removed_elsewhere": N_(
        "This match is going on at another table, whose host has removed you. Only that host can undo it."),
    # Commands at the table.
    "not_connected": N_("You are not connected to the table right now. Wait until you are back."),
    "card_on_its_way": N_("Your card is on its way. Wait for the table."),
    "waiting_for_players": N_("The table is waiting for players who are away. Wait with it."),
    "no_deal_to_be_ready_for": N_("There is no deal to be ready for right now."),
    "hints_off": N_("The host has turned hints off at this table."),
    "hint_out_of_turn": N_(REFUSALS["not_your_turn"]),
    "nothing_to_take_over": N_("The table has a host and can go on, so there is nothing to take over."),
    "nothing_to_put_away": N_("This table can go on, so there is nothing to put away. To leave it: quit"),
    "cannot_take_over": N_("Only a player at their own computer can take over. Wait for one of them to."),
    "nobody_to_follow": N_("Nobody else is hosting this match, so there is nobody to follow."),
    "cannot_follow": N_("Your seat goes wherever the computer that you play through goes. Ask its player."),
    "rival_unreachable": N_("The other table did not answer, so you stay with this one. Try again soon."),
    "nobody_to_promote": N_("There is no other player here to give the table to."),
    "cannot_be_reached": N_(
        "{name} cannot host: the others could not connect to that computer. A firewall is the usual cause. "
        "Choose somebody else, or run there: ono99lan doctor"),
    "too_few_to_hand_over": N_(
        "The table can change hands only while more than half of the players are here. Wait for the others."),
    "organiser_stays": N_("You are hosting only until {name} is back, so you cannot remove them."),
    "only_host": N_(REFUSALS["not_allowed"]),
    "too_soon": N_(REFUSALS["too_soon"]),
    "host_is_older": N_("The host's ono99lan is too old for that. Ask them to do it, or to upgrade."),
    "nobody_to_claim": N_("No player is away, so there is no seat to ask for. For a new one, type: sit"),
    "seated_already": N_(
        "You have a seat of your own in this match. To let somebody who is away play here, type: with NAME"),
    "name_needed": N_("Give the name that you want, such as: name Bo"),
    "seat_given": N_(SEAT_GIVEN),
    "own_seat_given": N_(
        "Your seat has been given to another device. "
        "If {name} still plays at this computer, join the table again."),
    "only_host_closes": N_("Only the host can close the table. To leave it: quit"),
    "too_many_away": N_("Too many players are away for that. Wait for them, or go on without them: takeover"),
    "table_full": N_("The table is full. Remove somebody first."),
    "too_few_players": N_("A match needs two players. Wait for a friend, or add a bot."),
    "too_many_players": N_("The {edition} edition seats {most} at most. Remove somebody first."),
    "already_paused": N_("The game is paused. To go on: unpause"),
    "not_paused": N_("The game is not paused."),
    "start_in_lobby": N_("A match is started in the lobby, which a rematch goes back to."),
    "bots_in_lobby": N_("Bots are added and changed in the lobby, which a rematch goes back to."),
    "rules_in_lobby": N_("The rules are changed in the lobby, which a rematch goes back to."),
    "no_match_on": N_("That is for a match in progress, and there is none."),
    "no_head_start": N_("A head start can be given before or during a tokens match or a score match only."),
    "people_still_in": N_("You can skip to the result once only bots and absent players are left."),
    "too_many_pledges": N_("Too many changes are waiting for the next hand. Try again after the deal."),
    "pause_asked": N_("Only the host can pause, so they have been asked."),
    "nobody_to_nudge": N_("There is no other player here to nudge."),
    "token_count": N_("Give from 1 to {most} tokens at a time."),
    "single_hand": N_("This match is a single hand. Whoever is waiting gets a seat at the rematch."),
    "person_gone": N_("That no longer applies to {name}, so nothing was done."),
    "no_person": N_("There is no player here yet."),
    "no_bot": N_("There is no bot at the table."),
    "nobody_else": N_("There is no other player or watcher."),
    "nobody_removed": N_("There is no removed player."),
    "nobody_wants_a_seat": N_("There is no watcher who wants a seat."),
    "nobody_left": N_("There is no player who left."),
    "nobody_away": N_("There is no player who is away."),
    # Phones, and several people at one keyboard.
    "no_name": N_("Whoever shares the keyboard needs a name. Give one, such as Bo."),
    "no_seat_for": N_("There is no seat for {name}, for the table is full. Make room, and add them again."),
    "no_companion": N_("Nobody else plays at this keyboard."),
    "cards_covered": N_("The cards are covered. When it is your turn, press Enter to see yours."),
    "headless_with": N_(
        "A host with no seat has nobody at its keyboard. To play there, host in the usual way."),
    "with_and_json": N_(
        "A keyboard cannot be shared (--with) under --json. Use --plain, or one program for each seat."),
    "only_at_the_laptop": N_("That can be done only at the computer that you play through. Ask its player."),
    "open_already": N_("This table is open to friends already. For phones, type: phones"),
    "phones_moved": N_(
        "Another program has the phones' port, so they cannot find this computer. "
        "Have each of them scan the new code."),
    "phones_off": N_(
        "Phones are turned off on this computer. Start again with --phones, or invite them from another."),
    "not_invited": N_("That is not the invitation to this table. Check it, or scan the code again."),
    "too_many_phones": N_("This laptop takes {most} phones, and has that many. Scan another one's code."),
    "no_claim": N_("Nobody is asking for a seat back."),
}
# fmt: on
# Python gives the system's reasons in English. These are the ones that a player is likely to meet.
_CAUSES: dict[object, N_] = {
    os.strerror(errno.ENOENT): N_("No such file or directory"),
    os.strerror(errno.EACCES): N_("Permission denied"),
    os.strerror(errno.EISDIR): N_("Is a directory"),
    os.strerror(errno.ENOSPC): N_("No space left on device"),
    os.strerror(errno.EROFS): N_("Read-only file system"),
    os.strerror(errno.EADDRINUSE): N_("Address already in use"),
}


def error_text(error: UserError) -> Text:
    if isinstance(error, TurnedAway):
        if error.text in (HOST_IS_OLDER, CALLER_IS_OLDER):
            return _(error.text)
        if error.reason in GOODBYES:
            return _(GOODBYES[error.reason])
        if error.text:
            return error.text
    return SENTENCES[error.code](**facts_in_words(error.facts))


def facts_in_words(facts: Mapping[str, object]) -> dict[str, object]:
    return {key: _in_words(key, fact) for key, fact in facts.items()}


def _in_words(key: str, fact: object) -> object:
    if isinstance(fact, UserError):
        return error_text(fact)
    if isinstance(fact, list | tuple):
        return listed(cast(Text, _in_words(key, each)) for each in fact)
    if key in ("edition", "match", "format", "formats", "levels"):
        return value_name(str(fact))
    if key in ("table", "others"):
        return table_title(str(fact))
    if key == "option":
        return typed_option(str(fact))
    return _CAUSES[fact]() if key == "cause" and fact in _CAUSES else fact


def refusal_text(code: str, hosts_text: str) -> Text:
    """Our own words where we know the code, so that a refusal never comes in the host's language."""
    return _(REFUSALS[code]) if code in REFUSALS else hosts_text


def fault_text(error: BaseException, log: Path | None) -> Text:
    report = _("Please report it, with the file {path}", path=log) if log else _("Please report it.")
    return sentences(_("ono99lan has met a fault of its own ({kind}).", kind=type(error).__name__), report)
