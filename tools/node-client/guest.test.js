// A guest against a scripted host, with no sockets.
import assert from 'node:assert/strict';
import test from 'node:test';
import { encode } from '@msgpack/msgpack';
import { tableOf } from './discovery.js';
import { knows } from './events.js';
import { Guest } from './guest.js';
import { ending } from './handshake.js';
import { makeIdentity } from './keys.js';
import { tagged } from './schema.js';
import { Search } from './search.js';
import { Lost } from './wire.js';

const [host, me, heir, third] = [0, 1, 2, 3].map(() => makeIdentity());
const [id, branchA, branchB] = [0, 1, 2].map((byte) => Buffer.alloc(16, byte));
const players = [{ name: 'Bot', key: null, status: 'bot' }, { name: 'Me', key: me.key, status: 'here' }];
const snapshot = (board, table) => ({
  type: 'snapshot',
  table: {
    id, name: 'T', locked: false, host: host.key, options: {}, players, ...table,
    board: { rules: {}, phase: 'between', standings: [{}, {}], cards: [0, 0], missed: [0, 0], ...board },
  },
});
const tookOver = { type: 'took_over', host: host.key, branch: null, whole: true, redealt: [] };
const ping = { type: 'ping', token: 1 };

const signedBy = (signer) => (term, n, ...events) => {
  const body = Buffer.from(encode({ term, n, events }));
  return { type: 'entry', body, signature: signer.sign('entry', id, body) };
};
const entry = signedBy(host);

function newGuest(options) {
  const lines = [];
  return Object.assign(new Guest({ name: 'Me', key: me.key, dropAt: Infinity, report: (line) => lines.push(line), ...options }), { lines });
}

/** Welcomes the guest with the script's first entry, and plays the rest. A function in it sees what the guest has sent. */
async function attend(script, guest = newGuest(), { key = host.key, entries = 1, receipt = null } = {}) {
  const queue = [{ type: 'welcome', entries, receipt }, ...script];
  const all = [];
  const sent = (type) => all.filter((message) => message.type === type);
  const connection = {
    send: (type, fields) => all.push({ type, ...fields }),
    finish() {},
    async receive() {
      const next = queue.shift();
      if (!next) throw new Lost('The script is over.', 'end');
      return typeof next === 'function' ? next(sent) : next;
    },
  };
  const error = await guest.attend(connection, { table: { id }, key }).catch((thrown) => thrown);
  return { code: error?.code, error, sent, guest };
}

for (const [what, code, message] of [
  ['a late took_over', 'unexpected', entry(1, 2, { type: 'paused', paused: true }, tookOver)],
  ['a snapshot after an unknown event', 'unexpected', entry(1, 2, { type: 'novel' }, snapshot())],
  ['new rules outside the lobby', 'unexpected', entry(1, 2, { type: 'rules_changed', rules: { edition: 'computer' }, options: {} })],
  ['new options outside the lobby', 'end', entry(1, 2, { type: 'rules_changed', rules: {}, options: { pace_ms: 0 } })],
  ['a table that does not add up', 'malformed', entry(1, 2, snapshot({ cards: [0] }))],
  ['a log that jumps many terms', 'end', entry(900000, 2, tookOver)],
  ['a seat that does not exist', 'malformed', entry(1, 2, { type: 'ready', seat: 2 })],
  ['a new host with no takeover', 'unexpected', signedBy(heir)(1, 2, snapshot({}, { host: heir.key }))],
  ['a hand with nobody on turn', 'malformed', entry(1, 2, snapshot({ phase: 'playing' }))],
  ['a turn for a seat that is out', 'malformed', entry(1, 2, snapshot({ phase: 'playing', turn: 0, standings: [{ out: true }, {}] }))],
  ['a new key for a bot', 'unexpected', entry(1, 2, { type: 'reseated', seat: 0, key: heir.key })],
  ['a new key that has a seat', 'unexpected', entry(1, 2, { type: 'reseated', seat: 1, key: me.key })],
  ['a hint for a seat that does not exist', 'malformed', entry(1, 2, { type: 'hinted', seat: 2 })],
  ['somebody at the entrance', 'end', { type: 'entrance', arriving: true }],
  ['a crossed election message', 'end', { type: 'elected', new_term: 2 }],
]) test(`${what} gives ${code}`, async () => assert.equal((await attend([entry(1, 1, snapshot()), message])).code, code));

test('never goes back a term on one branch', async () => {
  const { guest } = await attend([entry(5, 9, snapshot({}, { branches: [branchA] }))]);
  assert.equal((await attend([entry(3, 9, snapshot({}, { branches: [branchA] }))], guest)).code, 'unexpected');
  assert.equal((await attend([entry(5, 2, snapshot({}, { branches: [branchA] }))], guest)).code, 'end');
  assert.deepEqual([1005, 1006].map((term) => guest.heeds({ term })), [true, false]);
});

test('opens a contribution for one committed only', async () => {
  const contribute = { type: 'contribute', deal: 1 };
  const committed = (term, n, byte) => (sent) =>
    entry(term, n, { type: 'committed', dealer: Buffer.alloc(32, byte), commitments: [{ seat: 1, value: sent('commit').at(-1).commitment }] });
  const { sent, guest, code } = await attend([
    entry(1, 1, snapshot()), { ...contribute, deal: 7 }, contribute, committed(1, 2, 1), contribute,
    entry(2, 3, tookOver), contribute, committed(2, 4, 2),
  ]);
  assert.deepEqual([code, sent('commit').length, sent('open').length], ['end', 2, 1]);
  const branch = await attend([entry(3, 1, snapshot({}, { branches: [branchA] })), contribute], guest);
  assert.notDeepEqual(branch.sent('commit')[0], sent('commit')[0]);
});

test('stays after any refusal, and draws again once the host has its lease', async (t) => {
  const shown = t.mock.method(console, 'error', () => {});
  const start = entry(1, 1, snapshot({ phase: 'playing', hand_number: 1, turn: 0, may_draw: 1 }));
  const draws = async (...script) => (await attend([start, ...script])).sent('draw').length;
  const refused = (code) => ({ type: 'refused', code, text: 'No.' });
  const noLease = [{ type: 'clock', kind: 'voters' }, refused('paused'), ping];
  assert.equal(await draws(...noLease), 1);
  assert.equal(await draws(...noLease, { type: 'clock', kind: 'none' }, ping), 2);
  assert.equal(await draws(refused('novel'), ping, ping), 2);
  assert.equal(shown.mock.callCount(), 1);
});

test('warns of a snapshot that changes the leader, and of wrong winners', async (t) => {
  const shown = t.mock.method(console, 'error', () => {});
  const standings = [{}, { out: true }];
  const ended = { type: 'match_ended', winners: [1], early: false };
  await attend([entry(1, 1, snapshot({ standings })), entry(1, 2, snapshot({ standings, leader: 1 })), entry(1, 3, ended)]);
  assert.deepEqual(shown.mock.calls.flatMap((call) => call.arguments), ['A snapshot changed the leader.', 'The host named the wrong winners.']);
});

const playing = { phase: 'playing', hand_number: 1, turn: 1, cards: [4, 4] };
const contact = ({ key }) => ({ key, addresses: ['192.0.2.1'], port: 1 });
const voters = [host, heir, third].map(({ key }) => key);
const linesOf = (guest, event) => guest.lines.filter((line) => line.event === event);
const played = { type: 'played', seat: 1, move: '2', total: 2, turn: 1, direction: 1, owed: 1, drew: true, reshuffled: false };

function receiptBy(signer, term, n) {
  const body = Buffer.from(encode({ term, n, seat: 1, cards: ['2', '3', '4', '5'] }));
  return { body, signature: signer.sign('receipt', id, body) };
}

test('comes back from idle, and reports its own nudges and requests for a pause', async () => {
  const said = { type: 'said', name: 'Ann', text: 'Hey' };
  const away = (n, seat) => entry(1, n, { type: 'status', seat, status: 'away', idle: true }, { type: 'stood_in', seat });
  const { sent, guest } = await attend([
    entry(1, 1, snapshot()), said, ...[0, 1].map((seat) => ({ ...said, asks: 'nudge', seat })), { ...said, asks: 'pause' }, away(2, 0), away(3, 1),
  ]);
  assert.deepEqual(guest.lines.slice(1), [{ event: 'nudged', seat: 1 }, { event: 'pause_asked', name: 'Ann' }, { event: 'idle' }]);
  assert.equal(sent('back').length, 1);
});

test('is ready again after new rules, and takes a head start', async () => {
  const { sent, guest } = await attend([
    entry(1, 1, snapshot({ hand_number: 1 })), entry(1, 2, { type: 'ready', seat: 1 }),
    entry(1, 3, { type: 'status', seat: 1, status: 'here', new_rules: true }),
    entry(1, 4, { type: 'seated', seat: 1, player: players[1], standing: { score: -50 }, head_start: 50 }),
  ]);
  assert.deepEqual([sent('ready').length, guest.log.table.board.standings[1].score, linesOf(guest, 'seated').length], [2, -50, 1]);
});

test('stops without leaving when the match is adjourned', async () => {
  const { error, sent } = await attend([entry(1, 1, snapshot()), { type: 'goodbye', code: 'replaced', text: 'Bye', adjourned: true }]);
  assert.deepEqual([error instanceof Lost, error.goodbye.adjourned, sent('leave')], [false, true, []]);
});

const person = (name, { key }) => ({ name, key, status: 'here' });

test("a seat's old key is shut out, and the host's seat gets no new one", async () => {
  const start = (first) => entry(1, 1, snapshot({}, { players: [first, players[1]], voters, organiser: first.key, contacts: [contact(first)] }));
  const reseated = entry(1, 2, { type: 'reseated', seat: 0, key: third.key });
  assert.equal((await attend([start(person('Ann', host)), reseated])).code, 'unexpected');
  const { guest } = await attend([start(person('Bo', heir)), reseated, handover]);
  const { table } = guest.log;
  assert.deepEqual([table.players[0].key, table.organiser, table.former_keys, knows(table, heir.key)], [third.key, third.key, [heir.key], false]);
  assert.deepEqual(linesOf(guest, 'reseated'), [{ event: 'reseated', seat: 0 }]);
  assert.deepEqual((await visit(guest, election, heir)).types, []);
  assert.deepEqual((await visit(guest, election, third)).types, ['support', 'vote', 'cards']);
});

test('stays for a series, gives its seat to the queue, and asks for one when it is welcomed again', async () => {
  const { guest, sent, code } = await attend([
    entry(1, 1, snapshot({ hand_number: 1 })), entry(1, 2, { type: 'summed', seat: 0, right: false }),
    entry(1, 3, { type: 'series', series: { id, matches: 2, played: 1 } }, { type: 'match_ended', winners: [0], early: true }), ping,
    entry(1, 4, { type: 'rematch' }),
    entry(1, 5, { type: 'seated', seat: 1, player: person('Bo', heir), standing: null }, { type: 'queued', queue: [players[1]] }),
  ]);
  assert.deepEqual([code, sent('ask_rematch').length, sent('ask_seat').length], ['end', 1, 0]);
  assert.deepEqual(guest.lines.map(({ event }) => event), ['seated', 'over', 'unseated']);
  assert.deepEqual(guest.lines[1].players[0], { name: 'Bot', wins: 1, sums: { right: 0, asked: 1 } });
  assert.deepEqual([guest.log.table.players[0].sums, guest.log.table.queue[0].key], [undefined, me.key]);
  assert.equal((await attend([entry(1, 9, snapshot({}, { players: [players[0], person('Bo', heir)] }))], guest)).sent('ask_seat').length, 1);
});

test('holds its move until a takeover, which it reports once', async () => {
  const start = entry(1, 1, snapshot(playing));
  const { guest, sent } = await attend([start, ping], newGuest({ holdAt: 0 }), { receipt: receiptBy(host, 1, 1) });
  assert.deepEqual([sent('play'), linesOf(guest, 'holding').length], [[], 1]);
  for (let i = 0; i < 2; i++) {
    const log = [start, signedBy(heir)(2, 2, { ...tookOver, host: heir.key })];
    const again = await attend(log, guest, { key: heir.key, entries: 2, receipt: receiptBy(heir, 2, 2) });
    assert.deepEqual(again.sent('play'), [{ type: 'play', term: 2, move: 0, card: '5' }]);
  }
  assert.deepEqual(linesOf(guest, 'took_over'), [
    { event: 'took_over', term: 2, host: null, branch: null, whole: true, redealt: [], cards: ['2', '3', '4', '5'] },
  ]);
});

test('reports a takeover that a snapshot hides, and none from before it came', async () => {
  const { guest } = await attend([entry(1, 1, snapshot()), entry(2, 2, tookOver)], newGuest(), { entries: 2 });
  await attend([entry(3, 9, snapshot())], guest);
  assert.deepEqual(linesOf(guest, 'took_over').map(({ term, whole }) => [term, whole]), [[3, null]]);
});

test('works its history out', async () => {
  const { guest } = await attend([
    entry(1, 1, snapshot({ ...playing, turn: 0 }, { contacts: [contact(heir)] })), entry(1, 2, { ...played, turn: 0 }),
    entry(1, 3, { ...played, seat: 0, turn: 0 }), entry(2, 4, { ...tookOver, branch: branchA }),
  ]);
  assert.deepEqual(guest.log.history, {
    moved: { term: 1, n: 2 }, forks: [{ branch: branchA, after: { term: 1, n: 3 }, moves: 1 }], parted: [contact(heir)],
    moves: 1, movers: [{ key: guest.log.table.players[played.seat].key, moved: { term: 1, n: 2 } }],
  });
  assert.deepEqual([heir, third].map(({ key }) => new Search(guest).trusts({ table: { id }, key })), [true, false]);
});

/** A guest that made `moves` moves after entry 1, saw `last`, and lost its host. */
async function lose(moves, ...last) {
  const entries = Array.from({ length: moves }, (_, i) => entry(1, i + 2, played));
  const { guest } = await attend([entry(1, 1, snapshot(playing, { voters })), ...entries, ...last], newGuest(), { receipt: receiptBy(host, 1, 1) });
  return guest;
}

const role = (name, term = 1, branches = []) => ({ type: 'role', role: name, term, branches, host: null });
const handover = { type: 'handover', heir: heir.key, backed: true, secret: null };

/** Plays a listener's messages, the first being its `role`, to a lost guest. A number lets that many ms pass before a ping. */
async function visit(guest, [first, ...script], { key } = heir) {
  let now = performance.now();
  const sent = [];
  const connection = {
    send: (type, fields) => type === 'pong' || sent.push(tagged('message', { type, ...fields })),
    async receive() {
      if (!script.length) throw new Lost('The script is over.');
      if (typeof script[0] !== 'number') return script.shift();
      now += script.shift();
      return ping;
    },
  };
  const sits = await new Search(guest, () => now).wait({ connection, greeting: { key }, role: first }).then(() => true, (error) => {
    assert.ok(error instanceof Lost, error);
    return false;
  });
  return { sits, sent, types: sent.map(({ type }) => type) };
}

const canvass = { type: 'canvass', new_term: 2, term: 1, n: 2 };
const election = [role('guest'), role('lost'), canvass, { type: 'elected', new_term: 2 }];

test('gives the winner its entries, its vote and its receipt, and keeps its promise', async () => {
  const guest = await lose(2, handover);
  const { sits, sent, types } = await visit(guest, [...election, role('host', 2)]);
  assert.deepEqual([sits, types], [true, ['support', 'entry', 'vote', 'cards']]);
  assert.deepEqual([sent[1].body, sent[3].receipt], [entry(1, 3, played).body, receiptBy(host, 1, 1)]);
  assert.deepEqual((await visit(guest, election, third)).types, ['support', 'support', 'cards']);
  const old = await attend([entry(1, 1, snapshot())], guest);
  assert.deepEqual([old.sent('sit')[0].promised, old.code], [2, 'unexpected']);
});

test('votes for nobody but its host while it is loyal', async () => {
  assert.deepEqual((await visit(await lose(0), election)).types, ['support', 'cards']);
  assert.deepEqual((await visit(await lose(0), election, host)).types, ['support', 'vote', 'cards']);
  assert.deepEqual((await visit(await lose(0), [role('lost'), 3700, canvass])).types, ['support', 'vote']);
  assert.deepEqual((await visit(await lose(0, handover), [role('lost', 1, [branchA]), canvass])).types, []);
});

test('shows its cards only to a lost listener on its branch, for a later term', async () => {
  for (const [listener, new_term, shown] of [[role('lost'), 2, true], [role('lost'), 1, false], [role('guest'), 2, false], [role('lost', 1, [branchA]), 2, false]]) {
    assert.equal((await visit(await lose(0), [listener, { type: 'elected', new_term }])).types.includes('cards'), shown);
  }
});

test('follows its vote onto a branch, and is not bound by it on the way back', async () => {
  const guest = await lose(5, handover);
  assert.ok((await visit(guest, [...election, role('host', 2, [branchA])])).sits);
  await attend([signedBy(heir)(2, 9, snapshot({}, { host: heir.key, branches: [branchA] }))], guest, { key: heir.key });
  assert.deepEqual([(await attend([entry(1, 1, snapshot())], guest)).code, guest.promised], ['end', 1]);
});

test('going back, keeps to the terms that it followed and promised there', async () => {
  const guest = await lose(0, entry(3, 2, tookOver), handover);
  await visit(guest, [role('lost', 3), { ...canvass, new_term: 4, term: 3 }], third);
  await attend([entry(7, 9, snapshot({}, { branches: [branchA] }))], guest);
  assert.equal(guest.promised, 7);
  assert.equal((await visit(guest, [role('host', 2), 2000])).sits, false);
  assert.match((await attend([entry(3, 1, snapshot())], guest)).error.message, /sit again/);
  assert.equal((await attend([], guest)).sent('sit')[0].promised, 4);
});

for (const [what, moves, present, waited, sits] of [
  ['has not moved', 0, [heir], 1500, true],
  ['has not waited', 0, [heir], 1000, false],
  ['has no majority, and loses one move', 1, [heir], 1500, true],
  ['loses two moves to the main branch', 2, [heir, third], 1500, true],
  ['would lose three', 3, [heir, third], 1500, false],
]) {
  test(`${sits ? 'goes over' : 'stays'} if it ${what}`, async () => {
    const after = { term: 1, n: 1 };
    const line = {
      type: 'line', branches: [branchA], forks: [{ branch: branchA, after }], last: { term: 2, n: 2 }, moved: after,
      voters: [heir.key], present: present.map(({ key }) => key), summary: { match_number: 1, phase: 'playing', move: 0 }, moves: 0, movers: [],
    };
    assert.equal((await visit(await lose(moves), [role('host', 2, [branchA]), line, waited])).sits, sits);
  });
}

test('goes where its host moves, and gives that up after 12 s', async () => {
  const stranger = makeIdentity();
  const to = { host: contact(stranger), branch: branchB, name: 'Cy', main: true };
  const guest = await lose(5, { type: 'rivals', rivals: [to] }, { type: 'moving', to });
  assert.deepEqual(linesOf(guest, 'rival'), [{ event: 'rival', name: 'Cy', main: true }]);
  assert.ok(new Search(guest).trusts({ table: { id }, key: stranger.key }));
  assert.ok((await visit(guest, [role('host', 2, [branchB])], stranger)).sits);
  assert.deepEqual((await visit(guest, election)).types, []);
  for (const waited of [11000, 12000]) assert.equal((await visit(guest, [role('host'), waited], host)).sits, waited === 12000);
});

test('takes a final goodbye only from a host of its own branch and term', async () => {
  const search = new Search(await lose(0, entry(2, 2, tookOver)));
  const isFinal = (link, branch = null) => search.isFinal(link, ending({ type: 'goodbye', code: 'closed', text: 'Bye', branch }));
  assert.deepEqual([role('host', 2), role('host', 1), role('lost', 2), role('host', 2, [branchA])].map((r) => isFinal({ role: r })), [true, false, false, false]);
  const greeting = { hosting: true };
  assert.deepEqual([isFinal({ greeting }), isFinal({ greeting }, branchA), isFinal({ greeting: { hosting: false } }), isFinal({})], [true, false, false, false]);
});

test('dials a stranded player only when it looks for that table', () => {
  const lost = [`lost=${id.toString('hex')}`];
  assert.deepEqual([tableOf(lost), tableOf(lost, branchA), tableOf(lost, id), tableOf([`id=${id.toString('hex')}`, 'name=T'])], [null, null, id, id]);
});
