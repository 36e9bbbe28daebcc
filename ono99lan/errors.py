"""The errors that a player is meant to read, as codes and facts. `text/errors.py` has their sentences."""

from functools import partial
from typing import Literal

# fmt: off
ErrorCode = Literal[
    # Rules and options.
    "no_such_edition", "no_such_match", "no_manual_draw", "no_hold_card", "only_in_match_format",
    "out_of_range", "not_a_setting", "misspelt_setting", "not_one_of", "not_a_whole_number", "not_seconds",
    "not_text", "not_true_or_false", "bot_count", "not_a_bot_count", "start_at", "bad_code",
    # The arena, and bots of your own.
    "no_such_bot", "arena_seats", "no_bot_file", "no_bot_function", "bot_file_failed", "bot_raised",
    "bot_illegal", "bot_too_slow", "bot_stood_in", "arena_stopped", "not_a_count",
    # The command line, and typed commands.
    "bad_arguments", "options_first", "no_such_command", "plain_and_json", "which_card", "nothing_to_say",
    "bad_level", "no_such_verb", "misspelt_verb", "which_option", "nothing_to_confirm", "which_table",
    "several_tables", "which_person", "which_bot", "words_after_verb", "words_after_menu_verb",
    "on_or_off", "sums_for_all", "sums_need_a_seat", "which_total", "which_language",
    # Files.
    "settings_unreadable", "settings_not_utf8", "settings_not_toml", "settings_mistake", "journal_damaged",
    "not_a_journal", "journal_newer", "journal_unreadable", "cannot_save", "old_seat_lost", "no_cards_saved",
    "nothing_to_resume", "nothing_to_resume_in", "nothing_to_resume_for", "nothing_recorded",
    "nothing_recorded_in", "replay_mismatch", "no_temporary_file", "cannot_trace", "file_too_large",
    "settings_rich_text", "match_in_use", "cannot_change", "earlier_match", "which_match", "no_such_hand",
    "left_unsaved", "adjourned_unsaved", "no_certificate",
    # The review, and practice.
    "whose_review", "nobody_to_review", "review_too_early", "review_not_saved", "which_moment", "no_moment",
    "not_this_card", "this_card_loses", "only_redraw", "only_cards_here",
    # The network.
    "no_such_address", "no_port", "other_port", "bad_port", "no_mdns", "no_mdns_to_join", "not_a_table",
    "connection_refused", "no_route", "no_answer", "other_table", "found_unreachable", "no_table",
    "no_table_called", "other_tables_only", "bad_address",
    # Joining and leaving.
    "turned_away", "table_silent", "code_needed", "table_has_no_code", "host_lacks_code", "impostor",
    "broken_host", "newer_host", "broken_match", "adjourned", "removed_elsewhere", "put_away",
    # Commands at the table.
    "not_connected", "card_on_its_way", "waiting_for_players", "no_deal_to_be_ready_for", "hints_off",
    "hint_out_of_turn", "nothing_to_take_over", "cannot_take_over", "nobody_to_follow", "only_host",
    "only_host_closes", "too_many_away", "table_full", "too_few_players", "too_many_players",
    "already_paused", "not_paused", "start_in_lobby", "bots_in_lobby", "rules_in_lobby", "no_match_on",
    "no_head_start", "token_count", "single_hand", "person_gone", "no_person", "no_bot",
    "nobody_else", "nobody_removed", "nobody_wants_a_seat", "nobody_left", "nobody_away",
    "nobody_to_promote", "cannot_be_reached", "too_few_to_hand_over", "organiser_stays",
    "rival_unreachable", "cannot_follow", "people_still_in", "pause_asked", "nobody_to_nudge",
    "nothing_to_put_away", "too_many_pledges", "too_soon", "host_is_older", "nobody_to_claim",
    "name_needed", "seat_given", "own_seat_given", "seated_already",
    # Phones, and several people at one keyboard.
    "no_name", "no_seat_for", "no_companion", "cards_covered", "headless_with", "with_and_json",
    "only_at_the_laptop", "open_already", "phones_off", "not_invited", "too_many_phones", "no_claim",
    "phones_moved", "review_is_a_hint", "people_unreadable", "people_unsaved", "whose_stats", "which_two",
    "nothing_to_part",
]
# fmt: on


class UserError(Exception):
    """Something that went wrong, and that a player can do something about."""

    def __init__(self, code: ErrorCode, /, **facts: object) -> None:
        super().__init__(code, facts)
        self.code: ErrorCode = code
        self.facts = facts

    def __reduce__(self) -> tuple[object, ...]:
        """Let it come back from a worker process."""
        return partial(type(self), self.code, **self.facts), ()


class WrongUsage(UserError):
    """Choices that make no sense, alone or together."""


class NotSeated(UserError):
    """A table was tried, and there was no place to be had at it."""


class TurnedAway(NotSeated):
    """A table said goodbye. `text` is its own sentence, for a `reason` from a later release."""

    def __init__(self, reason: str, text: str = "") -> None:
        super().__init__("turned_away", reason=reason)
        self.reason = reason
        self.text = text
