"""Arbitrary messages, and arbitrary signed events, at a real table. `tools/fuzz.py` runs many more."""

import msgpack

from ono99lan.model.events import Options, Snapshot
from ono99lan.table.log import next_step
from ono99lan.text import status as telling
from ono99lan.text.narration import narrate
from ono99lan.ui.lines.json_lines import details_of, json_line
from ono99lan.ui.screen.drawing.banner import advice, banner
from ono99lan.ui.screen.drawing.held_cards import HeldCards
from ono99lan.ui.screen.drawing.layout import layout
from ono99lan.ui.screen.drawing.players import draw_ring
from ono99lan.ui.screen.drawing.results import draw_results
from ono99lan.ui.screen.drawing.side_panel import draw_side
from ono99lan.ui.screen.toolkit.canvas import Box, Canvas
from ono99lan.wire import messages as m
from ono99lan.wire.error_codes import ProtocolError
from ono99lan.wire.frames import frame, pack
from tests.support.schedules import RULES
from tests.support.spec import vectors
from tests.support.world import Stranger, World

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
    context = host.member.context
    for _ in range(40):
        data = frame(mutated(rng, rng.choice(MESSAGES), context, 0.15))
        if rng.random() < 0.3:
            stranger = Stranger(rng.choice([host, honest]))
            (stranger.identify() if rng.random() < 0.7 else stranger).send(data)
        elif broken.member and broken.member.guest.link and not broken.hosts:
            broken.inject(data)
        world.run(rng.choice([0, 0, 0.6]))
    broken.kill()
    broken.resume()
    if honest.board.phase == "lobby":
        host.command("start")
    assert world.run(600, until=lambda: any(sight.table.board.winners for _, sight in honest.shown[-3:]))
    assert not honest.notices("mismatch")


def broken_host(seed):
    """Whatever the host says, a guest shows it or leaves with a sentence."""
    world, rng, (host, guest, _) = any_table(seed)
    host.rewrite, keys, shown = lambda _: b"", host.member.context.keys, len(guest.shown)
    world.stop_checking()
    world.run(0.01)
    while guest.member and guest.member.guest.seated and rng.random() < 0.99:
        context = guest.member.context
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
    for happening, sight in guest.shown[shown:]:
        show(happening, sight)
    assert guest.finish is None or not guest.finish.failed or guest.finish.text


def is_refused(log, entry):
    try:
        next_step(log.last, entry)
    except ProtocolError:
        return True
    return False


def show(happening, sight):
    line, board = narrate(happening, sight), sight.table.board
    said = [line.text, *telling.the_table(sight), telling.your_hand(sight), *telling.last_hands(sight.table)]
    assert "\x1b" not in "".join(said) and json_line(line.event, line.text, sight, details_of(happening))
    if board.phase == "lobby":
        return
    canvas, at, hand = Canvas(80, 24, None), layout(Box(0, 0, 80, 23)), HeldCards()
    hand.hold(sight.hand)
    hand.draw(canvas, at, sight)
    draw_side(canvas, at.side, sight.table, [])
    draw_ring(canvas, at, sight)
    draw_results(canvas, at.ring, sight)
    assert banner(sight, True, True)[0] + advice(sight, True, True) + "".join(telling.standings(sight.table))


def run_fuzz(seed):
    """None, or what went wrong."""
    try:
        (broken_host if seed % 10 else broken_guest)(seed)
    except Exception as error:
        return f"seed {seed}: {error!r}"
    return None
