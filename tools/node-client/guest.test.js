// A guest against a scripted host, with no sockets.
import assert from 'node:assert/strict';
import test from 'node:test';
import { encode } from '@msgpack/msgpack';
import { Guest } from './guest.js';
import { makeIdentity } from './keys.js';
import { Lost } from './wire.js';

const [host, me] = [makeIdentity(), makeIdentity()];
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

function entry(term, n, ...events) {
  const body = Buffer.from(encode({ term, n, events }));
  return { type: 'entry', body, signature: host.sign('entry', id, body) };
}

const newGuest = () => new Guest({ name: 'Me', key: me.key, dropAt: Infinity, report() {} });

/** Welcomes the guest with the script's first entry, and plays the rest. A function in it sees what the guest has sent. */
async function attend(script, guest = newGuest()) {
  const queue = [{ type: 'welcome', entries: 1, receipt: null }, ...script];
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
  const error = await guest.attend(connection, { table: { id }, key: host.key }).catch((thrown) => thrown);
  return { code: error?.code, sent, guest };
}

for (const [what, code, message] of [
  ['a late took_over', 'unexpected', entry(1, 2, { type: 'paused', paused: true }, tookOver)],
  ['a snapshot after an unknown event', 'unexpected', entry(1, 2, { type: 'novel' }, snapshot())],
  ['new rules outside the lobby', 'unexpected', entry(1, 2, { type: 'rules_changed', rules: { edition: 'computer' }, options: {} })],
  ['new options outside the lobby', 'end', entry(1, 2, { type: 'rules_changed', rules: {}, options: { pace_ms: 0 } })],
  ['a table that does not add up', 'malformed', entry(1, 2, snapshot({ cards: [0] }))],
  ['a log that jumps many terms', 'end', entry(900000, 2, tookOver)],
  ['a crossed election message', 'end', { type: 'elected', new_term: 2 }],
]) test(`${what} gives ${code}`, async () => assert.equal((await attend([entry(1, 1, snapshot()), message])).code, code));

test('never goes back a term or a branch', async () => {
  const { guest } = await attend([entry(5, 9, snapshot({}, { branches: [branchA] }))]);
  assert.equal((await attend([entry(3, 9, snapshot({}, { branches: [branchA] }))], guest)).code, 'unexpected');
  assert.equal((await attend([entry(5, 2, snapshot({}, { branches: [branchA] }))], guest)).code, 'end');
  assert.deepEqual([[], [branchB], [branchA], [branchA, branchB]].map((branches) => guest.maySit({ branches }, true)), [false, false, true, true]);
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
