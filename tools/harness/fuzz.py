"""Arbitrary messages, and arbitrary signed events, at a real table. `tools/fuzz.py` runs many more."""

import json

import msgpack

from ono99lan.model.commands import Person
from ono99lan.model.error_codes import ProtocolError
from ono99lan.model.events import Snapshot
from ono99lan.model.match_history import MatchHistory, past_hand
from ono99lan.model.table import Options
from ono99lan.player.offers.card_outcomes import outcomes
from ono99lan.player.offers.specs import offers_about
from ono99lan.player.offers.split import split_of
from ono99lan.player.offers.split_words import in_sentences
from ono99lan.player.seat.feed import Feed
from ono99lan.player.seat.presentation import present
from ono99lan.player.seat.result import result_of, result_sentences
from ono99lan.player.seat.update import SeatUpdate
from ono99lan.table.log import StepCache
from ono99lan.text import status
from ono99lan.text.language import ENGLISH, sentences
from ono99lan.ui.lines.json_lines import view_of
from ono99lan.ui.screen.drawing.banner import banner_row
from ono99lan.ui.screen.drawing.ending import draw_ending
from ono99lan.ui.screen.drawing.hand import draw_hand
from ono99lan.ui.screen.drawing.layout import layout
from ono99lan.ui.screen.drawing.players import draw_players
from ono99lan.ui.screen.drawing.results import draw_results
from ono99lan.ui.screen.drawing.side_panel import draw_side
from ono99lan.ui.screen.held_cards import HeldCards
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas
from ono99lan.wire import messages as m
from ono99lan.wire.frames import frame, pack
from tools.harness.schedules import RULES
from tools.harness.spec import vectors
from tools.harness.words import english, situation_at
from tools.harness.world import Stranger, World

MESSAGES = [msgpack.unpackb(bytes.fromhex(each["frame"])[4:]) for each in vectors("messages")]
EVENTS = [msgpack.unpackb(bytes.fromhex(each["msgpack"])) for each in vectors("events")]
WORDS = [
    "",
    "lobby",
    "playing",
    "between",
    "over",
    "bot",
    "left",
    "modern",
    "score",
    "ono",
    "redraw",
    "\x1b[2J",
]


def mutated(rng, value, context, chance):
    """Mostly of the right type, and often with this table's own numbers, so as to get past the decoder."""
    if isinstance(value, dict):
        near = {"term": context.log.term, "n": context.log.n, "move": context.table.board.move}
        near = {key: near[key] for key in near if type(value.get(key)) is int}
        return {key: mutated(rng, inner, context, chance) for key, inner in (value | near).items()}
    if isinstance(value, list):
        value = [mutated(rng, inner, context, chance) for inner in value]
    if rng.random() > chance:
        return value
    if isinstance(value, list):
        return rng.choice([[], value[1:], value * 2, value * 9])
    if isinstance(value, bool):
        return not value
    if isinstance(value, bytes):
        return rng.choice([*context.table.voters, context.table.id, rng.randbytes(len(value))])
    if isinstance(value, str):
        return rng.choice(WORDS)
    return rng.choice([None, -1, 0, 1, 2, 3, 4, 7, 99, 2**31 - 1, -(2**31), (value or 0) + 1])


def any_table(seed):
    world = World(seed)
    rng = world.rng
    laptops = world.table(
        3, start=rng.random() < 0.9, auto="easy", rules=rng.choice(RULES), options=Options(pace_ms=50)
    )
    world.run(rng.uniform(0, 3))
    return world, rng, laptops


def broken_guest(seed):
    """Whatever one guest or stranger says, the other two finish their match."""
    world, rng, (host, honest, broken) = any_table(seed)
    context = host.node.context
    for _ in range(40):
        data = frame(mutated(rng, rng.choice(MESSAGES), context, 0.15))
        if rng.random() < 0.3:
            stranger = Stranger(rng.choice([host, honest]))
            (stranger.identify() if rng.random() < 0.7 else stranger).send(data)
        elif broken.node and broken.node.own.guest.link and not broken.hosts:
            broken.inject(data)
        world.run(rng.choice([0, 0, 0.6]))
    broken.kill()
    broken.resume()
    if honest.board.phase == "lobby":
        host.command("start")

    def is_over():
        return any(told.view.board.winners for told in honest.shown[-3:])

    world.run(600, until=lambda: is_over() or host.view.awaits_players)
    # A stranger may have taken a seat and gone, and be all that is left in.
    host.begin("skip to the result")
    assert world.run(600, until=is_over)
    assert not honest.notices("mismatch")


def broken_organiser(seed):
    """Whatever the organiser orders and a watcher claims, the host meets no fault, and all can show it."""
    world, rng, (host, honest, broken) = any_table(seed)
    context, claimant = host.node.context, world.join("Bo")
    host.name_organiser(broken)
    asks = [each for each in MESSAGES if each["type"] in ("order", "claim", "ask_name")]
    for _ in range(60):
        sender, message = rng.choice([broken, broken, broken, honest, claimant]), rng.choice(asks)
        if not (host.hosts and sender.node and sender.node.own.guest.link and not sender.hosts):
            continue
        player = rng.choice([*context.table.players, *host.view.watchers] or [Person("Bo")])
        here = {
            "person": {"name": player.name, "key": player.key},
            "claimant": claimant.key,
            "key": honest.key,
        }
        if message["type"] == "order":
            message = message | {
                "order": {key: here.get(key, each) for key, each in message["order"].items()}
            }
        sender.inject(
            mutated(rng, {key: here.get(key, each) for key, each in message.items()}, context, 0.03)
        )
        world.run(rng.choice([0, 0, 0.6]))
    assert host.finish is None or host.finish_code == "adjourned"
    assert not honest.notices("mismatch")
    for told in claimant.shown[-10:]:
        show(told)


def broken_host(seed):
    """Whatever the host says, a guest shows it or leaves with a sentence."""
    world, rng, (host, guest, _) = any_table(seed)
    host.rewrite, keys, shown = lambda _: b"", host.node.context.keys, len(guest.shown)
    world.stop_checking()
    world.run(0.01)
    while guest.node and guest.node.own.guest.seated and rng.random() < 0.99:
        context = guest.node.context
        snapshot = msgpack.unpackb(pack(Snapshot(context.table)))
        events = [mutated(rng, rng.choice(EVENTS), context, 0.1) for _ in range(rng.choice([1, 1, 1, 2]))]
        events = [mutated(rng, snapshot, context, 0.02)] if rng.random() < 0.3 else events
        entry = keys.sign("entry", pack({"term": context.log.term, "n": context.log.n + 1, "events": events}))
        message = m.Entry(entry.body, entry.signature)
        # A guest leaves at the first entry that it refuses, so most of those are held back.
        if is_refused(context.log, entry) and rng.random() < 0.98:
            continue
        if rng.random() < 0.04:
            message = mutated(rng, rng.choice(MESSAGES), context, 0.15)
        guest.inject(message, from_host=True)
    world.run(8)
    for told in guest.shown[shown:]:
        show(told)
    if guest.finish:
        assert_is_text(guest.finish_text)


def is_refused(log, entry):
    try:
        StepCache().next_step(log.last, entry)
    except ProtocolError:
        return True
    return False


def assert_is_text(*lines):
    for line in map(english, lines):
        assert line.strip() and line.isprintable(), f"{line!r} is not a line of text"


def show(told):
    """Put it through all that a front end does with it."""
    view, update, feed = told.view, SeatUpdate(*told), Feed()
    feed.hear(update)
    shown = present(now := situation_at(view), feed, "")
    people = [Person(each.name, each.key or None) for each in (*view.table.players, *view.watchers)]
    offers = [*shown.offers, *(each for person in people for each in offers_about(now, person))]
    assert_is_text(*(each.label for each in offers), status.your_hand(view, outcomes(view)))
    assert_is_text(*status.the_table(view), *status.last_hands(view.table), *status.standings(view))
    assert told.text.isprintable()
    if split := split_of(view):
        assert_is_text(*(in_sentences(each.title, each.summary) for each in (split.ours, split.theirs)))
    line = json.dumps([update.spec.details, view_of(view)], default=english)
    assert json.loads(line)[1]["hand"] == list(view.hand)
    if view.board.phase == "lobby":
        return
    canvas, at, cards = Canvas(80, 24, None, ENGLISH), layout(Box(0, 0, 80, 23)), HeldCards()
    cards.hold(view.hand)
    draw_hand(canvas, at, view, cards)
    draw_side(canvas, at.side, view, [])
    draw_players(canvas, at, view)
    if view.board.result:
        draw_results(canvas, at.ring, view, view.board.result)
    if view.board.phase == "over":
        result = result_of(view, MatchHistory((past_hand(view.table),) if view.board.result else ()))
        assert_is_text(*result_sentences(result))
        draw_ending(canvas, Box(0, 1, 80, 20), view, result)
    assert {sum(cell.width for cell in row) for row in canvas.rows} == {80}, "a row was pushed out of line"
    assert_is_text(sentences(banner_row(view, shown.step, shown.banner)[0], shown.advice))


def run_fuzz(seed):
    """None, or what went wrong."""
    try:
        {0: broken_guest, 5: broken_organiser}.get(seed % 10, broken_host)(seed)
    except Exception as error:
        return f"seed {seed}: {error!r}"
    return None
