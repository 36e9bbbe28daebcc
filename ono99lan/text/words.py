"""The game's own words for cards, players, standings and rules."""

import re
from collections.abc import Iterable, Sequence

from ono99lan.addresses import PhoneLink
from ono99lan.found import Found
from ono99lan.model.table import Table, Watcher
from ono99lan.rules.editions import Rules
from ono99lan.rules.events import Standing
from ono99lan.rules.length import rough_moves
from ono99lan.text.language import (
    ENGLISH,
    N_,
    Language,
    LazyText,
    Text,
    _,
    listed,
    ngettext,
    pgettext,
    with_commas,
)

_NAMES = {
    "-10": _("Minus Ten"),
    "hold": pgettext("card", "Hold"),
    "reverse": pgettext("card", "Reverse"),
    "double": _("Double Play"),
    "ono": _("O'NO 99"),
}
_MODERN_NAMES = _NAMES | {"double": pgettext("card", "Play 2"), "ono": _("ONO 99")}
_VALUES = {
    "classic": pgettext("edition", "classic"),
    "computer": pgettext("edition", "computer"),
    "modern": pgettext("edition", "modern"),
    "tokens": pgettext("kind of match", "tokens"),
    "score": pgettext("kind of match", "score"),
    "single": pgettext("kind of match", "single"),
    "easy": pgettext("a bot's level", "easy"),
    "normal": pgettext("a bot's level", "normal"),
    "expert": pgettext("a bot's level", "expert"),
}
SHORT_NAMES = {
    "-10": pgettext("card, in 7 cells", "-10"),
    "hold": pgettext("card, in 7 cells", "Hold"),
    "reverse": pgettext("card, in 7 cells", "Reverse"),
    "double": pgettext("card, in 7 cells", "Double"),
    "ono": pgettext("card, in 7 cells", "O'NO"),
}
_SECONDS_A_MOVE = 3.5
_MOST_NAMED = 8
TYPED_OPTION = "an option, as it is typed"
_TABLE_OF = N_("{name}'s table")


def card_name(move: str, rules: Rules) -> Text:
    if move == "redraw":
        return pgettext("the move, where a card's name could stand", "redraw")
    return (_MODERN_NAMES if rules.edition == "modern" else _NAMES).get(move, move)


def value_name(value: str | None) -> Text:
    """Name an edition, a kind of match or a level. One from a later release stays as it is."""
    return _VALUES.get(str(value), str(value))


def typed_option(key: str) -> Text:
    """Name an option as it is typed. `tools/translate.py` takes these messages from the options' specs."""
    return pgettext(TYPED_OPTION, key.replace("_", " "))


def cards_named(cards: Iterable[str], rules: Rules) -> Text:
    return listed(card_name(card, rules) for card in cards) or _("nothing")


def all_of(items: Sequence[Text]) -> Text:
    if len(items) < 2:
        return next(iter(items), "")
    return _("{others} and {last}", others=listed(items[:-1]), last=items[-1])


def one_of(items: Sequence[Text]) -> Text:
    if len(items) < 2:
        return next(iter(items), "")
    return _("{others} or {last}", others=listed(items[:-1]), last=items[-1])


def noted(words: Text, note: Text) -> Text:
    return _("{words} ({note})", words=words, note=note) if note else words


def first_few(names: Sequence[Text]) -> list[Text]:
    """Shorten a long list of names, by counting those at its end."""
    more = len(names) - _MOST_NAMED
    return [*names[:_MOST_NAMED], ngettext("{count} more", "{count} more", more)] if more > 0 else [*names]


def name_of(table: Table, seat: int | None) -> Text:
    return table.players[seat].name if seat is not None and seat < len(table.players) else _("Somebody")


def bot_words(level: str | None) -> Text:
    return _("{level} bot", level=value_name(level))


def seat_wish(watcher: Watcher) -> Text:
    if watcher.claims:
        return _("asks for a seat back")
    if watcher.promised:
        return _("plays from the next hand")
    return _("wants a seat") if watcher.wants_seat else _("watching")


def standing_words(rules: Rules, standing: Standing) -> Text:
    return standing_in(rules.match, standing)


def standing_in(match: str, standing: Standing) -> Text:
    if match == "score" and standing.out:
        return ngettext("{count} point, out", "{count} points, out", standing.score)
    if match == "score":
        return ngettext("{count} point", "{count} points", standing.score)
    if standing.out:
        return _("out")
    return (
        ngettext("{count} token", "{count} tokens", standing.tokens)
        if match == "tokens"
        else pgettext("not out of the match", "in")
    )


def sums_right(right: int, asked: int) -> Text:
    return _("Sums right: {right} of {asked}.", right=right, asked=asked)


def match_size(rules: Rules, players: int) -> dict[str, int]:
    """The facts `moves` and `minutes`, rounded as guesses should be."""
    moves = rough_moves(rules, players)
    minutes = max(round(moves * _SECONDS_A_MOVE / 60), 1)
    return {
        "moves": int(float(f"{moves:.2g}")),
        "minutes": minutes if minutes < 12 else 5 * round(minutes / 5),
    }


def rules_summary(rules: Rules) -> Text:
    items = [_("{edition} edition", edition=value_name(rules.edition))]
    if rules.match == "tokens":
        items.append(ngettext("{count} token each", "{count} tokens each", rules.tokens))
    else:
        items.append(
            _("score to {limit}", limit=rules.score_limit) if rules.match == "score" else _("a single hand")
        )
    if rules.ono_on_tens:
        items.append(_("O'NO on tens"))
    if rules.manual_draw:
        items.append(_("manual draw"))
    if rules.minus_ten_points != -10:
        items.append(_("Minus Ten scores {points}", points=rules.minus_ten_points))
    if rules.hold_deflects != rules.variant.hold_deflects:
        items.append(_("Hold passes two cards on") if rules.hold_deflects else _("Hold passes nothing on"))
    return with_commas(items)


def usual_table_name(name: str) -> str:
    """It is kept and sent in English, and `table_title` gives it to each person in their own language."""
    return _TABLE_OF.english.format(name=name)


def _owner(table: str, form: str) -> str | None:
    before, _name, after = map(re.escape, form.partition("{name}"))
    found = re.fullmatch(f"{before}(.+){after}", table, re.IGNORECASE)
    return found[1] if found else None


def table_title(table: str) -> Text:
    return LazyText(_table_title, table)


def _table_title(language: Language, table: str) -> str:
    owner = _owner(table, _TABLE_OF.english)
    return language.render(_TABLE_OF(name=owner)) if owner else table


def table_meant(title: str, language: Language) -> str:
    """Find the name that a title stands for: the way back from `table_title`."""
    owner = _owner(title, language.render(_TABLE_OF(name="{name}"))) if language is not ENGLISH else None
    return usual_table_name(owner) if owner else title


def table_at(found: Found) -> Text:
    return _("{table} at {address}", table=table_title(found.listing.name), address=found.where)


def listing_words(found: Found) -> Text:
    listing = found.listing
    items = [
        _("{players}/{seats} players", players=listing.players, seats=listing.seats),
        value_name(listing.edition),
    ]
    if listing.locked:
        items.append(_("private"))
    if listing.playing:
        items.append(_("in play"))
    if found.trouble:
        items.append(_("found but not reachable"))
    return with_commas(items)


def other_addresses(links: Sequence[PhoneLink]) -> Text:
    return (
        _("If that fails, try {addresses}.", addresses=one_of([each.place for each in links]))
        if links
        else ""
    )


def join_command(address: str, code: str | None) -> str:
    """The code is spelt so that no shell needs quotes for it."""
    spelt = "-".join(re.findall(r"[^\W_]+", code or ""))
    return f"ono99lan join {address} --code {spelt}" if code else f"ono99lan join {address}"
