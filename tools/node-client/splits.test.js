import assert from 'node:assert/strict';
import test from 'node:test';
import { ZERO, assumedLine, isOwnHostsBranch, mainLine, mayGoOver } from './splits.js';

const [ann, bo, cy, di] = [1, 2, 3, 4].map((byte) => Buffer.alloc(32, byte));
const at = (term, n) => ({ term, n });
const trunk = (more) => ({
  branches: [], forks: [], last: at(1, 20), moved: at(1, 5), voters: [ann, bo, cy, di], present: [ann], summary: { match_number: 1, move: 5 }, ...more,
});

function branch(byte, more, after = at(1, 10)) {
  const id = Buffer.alloc(16, byte);
  return trunk({ branches: [id], forks: [{ branch: id, after }], last: at(3, 20), voters: [bo], present: [bo], ...more });
}

// In each, the loser would win by a later rule.
for (const [what, winner, loser] of [
  ['is not deposed', branch(1, {}, at(2, 10)), trunk({ present: [ann, cy, di] })],
  ['has a majority', branch(1, { present: [bo, cy, di] }), trunk({ moved: at(1, 15) })],
  ['has moved', branch(1, { moved: at(3, 15) }), trunk({ present: [ann, cy] })],
  ['has more present', branch(1, { present: [bo, cy] }), trunk({ summary: { match_number: 2, move: 0 } })],
  ['has the later match', branch(1, { summary: { match_number: 2, move: 0 } }), trunk()],
  ['has more moves', branch(1, { summary: { match_number: 1, move: 6 } }), trunk()],
  ['has no branch', trunk(), branch(0)],
  ['has the lower branch', branch(1), branch(2)],
]) test(`the main line ${what}`, () => assert.deepEqual([mainLine([winner, loser]), mainLine([loser, winner])], [winner, winner]));

test('an unmoved majority goes over only to a fork from under its own host', () => {
  const own = trunk({ last: at(2, 20), present: [ann, cy, di] });
  const [log, other] = [{ entries: [], table: { host: bo, branches: [] } }, branch(1, {}, at(2, 10))];
  const goes = (host) => mayGoOver(log, own, other, [own, other], isOwnHostsBranch(log, host, other));
  assert.deepEqual([bo, cy].map(goes), [true, false]);
});

test('moves are given up only if the log reaches the split, in its term', () => {
  const [own, other] = [trunk({ moved: at(1, 15) }), branch(1, { present: [bo, cy, di] })];
  const goes = (first, move) => mayGoOver({ entries: [first, { ...move, mover: ann }] }, own, other, [own, other]);
  assert.deepEqual([goes(at(1, 10), at(1, 15)), goes(at(1, 11), at(1, 15)), goes(at(1, 10), at(2, 15))], [true, false, false]);
});

test('a host that sends no line', () => {
  const first = { ...at(1, 1), events: [{ table: { players: [{ key: cy, status: 'here' }] } }] };
  const log = { entries: [first, { ...at(1, 7), mover: bo }] };
  const role = { branches: branch(1).branches, term: 2 };
  const lines = [bo, cy, di].map((key) => assumedLine(log, trunk(), key, role));
  assert.deepEqual(lines.map(({ forks: [{ after }], present }) => [after.n, present]), [[7, [bo]], [1, [cy]], [ZERO.n, [di]]]);
  assert.deepEqual(assumedLine(log, branch(1), ann, { branches: [], term: 1 }).present, [ann]);
  assert.deepEqual(assumedLine(log, branch(1, { voters: [bo, cy] }), ann, { branches: [], term: 1 }).present, [ann, cy]);
});
