import assert from 'node:assert/strict';
import { hkdfSync } from 'node:crypto';
import { readFileSync } from 'node:fs';
import test from 'node:test';
import { checkHand } from './check.js';
import { fold } from './events.js';
import { Hand } from './game.js';
import { join, makeIdentity, verify } from './keys.js';
import { Log } from './log.js';
import { record, tagged } from './schema.js';
import { DEALER, commitment, deck, seedOf, shuffle } from './shuffle.js';
import { FRAME_BYTES, readFrame, unpack } from './wire.js';

const file = (name) => readFileSync(new URL(`../../protocol/v1/vectors/${name}`, import.meta.url), 'utf8');
const vector = (name) => JSON.parse(file(`${name}.json`));
const hex = (text) => Buffer.from(text, 'hex');
const read = (frame) => readFrame(hex(frame), FRAME_BYTES).message;
const asJson = (value) => JSON.parse(JSON.stringify(value, (_, v) => (v?.type === 'Buffer' ? Buffer.from(v).toString('base64') : v)));

// A key that a vector leaves out is decoded as its default.
function only(value, json) {
  if (Array.isArray(value)) return value.map((item, i) => only(item, json?.[i]));
  return value && json && typeof value === 'object' ? Object.fromEntries(Object.keys(json).map((key) => [key, only(value[key], json[key])])) : value;
}

const assertHas = (value, json) => assert.deepEqual(only(asJson(value), json), json);

test('every message and event decodes', () => {
  for (const { json, frame } of vector('messages')) assertHas(read(frame), json);
  for (const { json, msgpack } of vector('events')) assertHas(tagged('event', unpack(hex(msgpack))), json);
});

// framing.md lets a receiver accept these two, which the msgpack library hides.
const ACCEPTED = { 'a float for a count': { type: 'ping', token: 1 }, 'text that is not UTF-8': { type: 'say', text: '\xff' } };
for (const { why, code, frame } of vector('refused')) {
  if (ACCEPTED[why]) test(`accepts ${why}`, () => assert.deepEqual(read(frame), ACCEPTED[why]));
  else test(`refuses ${why}`, () => assert.throws(() => read(frame), { code }));
}

test('ignores unknown keys, and takes the last of a repeated one', () => {
  const str = (text) => join([0xa0 + text.length], text);
  for (const key of ['constructor', '__proto__', 'token']) {
    const payload = join([0x83], str('type'), str('ping'), str(key), [1], str('token'), [2]);
    assert.deepEqual(tagged('message', unpack(payload)), { type: 'ping', token: 2 });
  }
});

for (const { shows, rules, standings, leader, seed, events } of file('rules.jsonl').trim().split('\n').map((line) => JSON.parse(line))) {
  test(`replays ${shows}`, () => {
    const hand = new Hand({ rules, standings, leader }, hex(seed));
    const replayed = hand.deal();
    for (const { type, seat, move } of events) {
      if (type === 'played') replayed.push(...hand.play(seat, move));
      if (type === 'drew') replayed.push(...hand.draw(seat));
    }
    assert.deepEqual(replayed, events);

    const lobby = { players: standings.map(() => ({})), match_number: 1, board: record('Board', { rules }) };
    const { board } = [{ type: 'started', standings, leader }, { type: 'committed' }, ...events].reduce(fold, lobby);
    assert.deepEqual([board.cards, board.missed, board.discards], [hand.held.map((cards) => cards?.length ?? 0), hand.missed, hand.discards]);
  });
}

test('commitments, the seed and the shuffles', () => {
  const v = vector('shuffle');
  for (const share of [{ seat: DEALER, ...v.dealer }, ...v.seats]) {
    assert.deepEqual(commitment(hex(v.table), v.deal, share.seat, hex(share.contribution)), hex(share.commitment));
  }
  const seed = seedOf(hex(v.dealer.contribution), v.seats.map((share) => hex(share.contribution)));
  assert.deepEqual(seed, hex(v.seed));
  for (const edition of ['classic', 'modern']) assert.equal(shuffle(deck(edition), seed, 0).join(' '), v[edition]);
  assert.equal(shuffle(v.reshuffle.discards.split(' '), seed, v.reshuffle.number).join(' '), v.reshuffle.pile);
});

test('proofs of keys, an entry and a receipt', () => {
  const v = vector('seat_proof');
  const transcript = join(hex(v.caller_nonce), hex(v.listener_nonce), hex(v.certificate_hash));
  for (const side of ['listener', 'caller']) {
    const identity = makeIdentity(hex(v[side].secret_key));
    assert.deepEqual(identity.key, hex(v[side].key));
    assert.deepEqual(identity.sign(side, hex(v.table), transcript), hex(v[side].signature));
  }
  for (const purpose of ['entry', 'receipt']) {
    const signed = { body: hex(v[purpose].body), signature: hex(v[purpose].signature) };
    verify(hex(v.listener.key), purpose, hex(v.table), signed);
    assert.throws(() => verify(hex(v.caller.key), purpose, hex(v.table), signed), { code: 'bad_signature' });
  }
});

test("a table code's scalar", () => {
  const v = vector('code');
  // The vector is ASCII, where lower-casing is full case folding.
  const password = v.code.normalize('NFKC').toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
  const order = 2n ** 252n + 27742317777372353535851937790883648493n;
  assert.equal(password, v.password);
  assert.equal(BigInt(`0x${Buffer.from(hkdfSync('sha256', password, '', 'SPAKE2 pw', 48)).toString('hex')}`) % order, BigInt(v.w));
});

/** The verdict on the transcript's hand. `tamper` works past the signatures, as a cheating host would sign its own lies. */
function verdict(tamper = () => {}) {
  const messages = vector('hand').map(({ frame }) => read(frame));
  const message = (type) => messages.find((m) => m.type === type);
  const log = new Log(message('greeting').table.id);
  const receipts = [];
  for (const entry of messages.filter(({ type }) => type === 'entry')) {
    log.append(entry);
    if (entry.receipt) receipts.push(log.readReceipt(entry.receipt));
  }
  const event = (type) => log.entries.flatMap(({ events }) => events).find((e) => e.type === type);
  const own = { contribution: message('open').contribution, committed: { ...event('committed') } };
  tamper({ event, receipts, own });
  return checkHand(log.entries, message('identify').key, receipts, own).verdict;
}

test("the transcript's hand is verified", () => assert.equal(verdict(), 'verified'));

for (const [what, expected, tamper] of [
  ['a wrong total', 'mismatch', ({ event }) => { event('played').total++; }],
  ['a card that was not held', 'mismatch', ({ event }) => { Object.assign(event('played'), { move: '9', total: 9 }); }],
  ['a wrong loser', 'mismatch', ({ event }) => { event('hand_ended').loser = 1; }],
  ['another dealer contribution', 'mismatch', ({ event }) => { event('revealed').contribution[0] ^= 1; }],
  ['a swapped card in a receipt', 'mismatch', ({ receipts }) => { receipts[0].cards[0] = 'hold'; }],
  ['commitments that changed', 'mismatch', ({ own }) => { own.committed.dealer = Buffer.alloc(32); }],
  ['a repeated commitment', 'mismatch', ({ event, own }) => { own.committed.commitments.push(event('committed').commitments[1]); }],
  ['contributions out of order', 'mismatch', ({ event }) => { event('opened').contributions.reverse(); }],
  ['our contribution left out', 'unchecked', ({ own }) => { own.contribution = Buffer.alloc(32); }],
  ['an abandoned deal before it', 'unchecked', ({ own }) => { own.abandoned = true; }],
]) test(`a hand with ${what} is ${expected}`, () => assert.equal(verdict(tamper), expected));
