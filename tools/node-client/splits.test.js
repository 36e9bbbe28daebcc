import assert from 'node:assert/strict';
import test from 'node:test';
import { mainLine, mayGoOver } from './splits.js';

const [ann, bo, cy, di] = [1, 2, 3, 4].map((byte) => Buffer.alloc(32, byte));
const at = (term, n) => ({ term, n });
const trunk = (more) => ({
  branches: [], forks: [], last: at(1, 20), moved: at(1, 5), voters: [ann, bo, cy, di], present: [ann], summary: { match_number: 1, move: 5 },
  moves: 3, movers: [], ...more,
});

function branch(byte, more, after = at(1, 10)) {
  const id = Buffer.alloc(16, byte);
  return trunk({ branches: [id], forks: [{ branch: id, after, moves: 3 }], last: at(3, 20), voters: [bo], present: [bo], ...more });
}

// In each, the loser would win by a later rule.
for (const [what, winner, loser] of [
  ['is not deposed', branch(1, {}, at(2, 10)), trunk({ present: [ann, cy, di] })],
  ['has a majority', branch(1, { present: [bo, cy, di] }), trunk({ moved: at(1, 15) })],
  ['has more people who moved', branch(1, { moved: at(3, 15), movers: [bo, cy].map((key) => ({ key, moved: at(3, 15) })) }), trunk({ moved: at(1, 15), moves: 9 })],
  ['has more moves by people', branch(1, { moved: at(3, 15), moves: 9 }), trunk({ moved: at(1, 15), moves: 8, present: [ann, cy] })],
  ['has moved', branch(1, { moved: at(3, 15) }), trunk({ present: [ann, cy] })],
  ['has finished more matches', branch(1, { summary: { match_number: 2, move: 0 } }), trunk({ present: [ann, cy] })],
  ['has more present', branch(1, { present: [bo, cy] }), trunk({ summary: { match_number: 1, move: 6 } })],
  ['has more moves', branch(1, { summary: { match_number: 1, move: 6 } }), trunk()],
  ['has no branch', trunk(), branch(0)],
  ['has the lower branch', branch(1), branch(2)],
]) test(`the main branch ${what}`, () => assert.deepEqual([mainLine([winner, loser]), mainLine([loser, winner])], [winner, winner]));

test('a result is never given up', () => {
  const other = branch(1, { present: [bo, cy, di] });
  const goes = (own) => mayGoOver({ entries: [at(1, 1)] }, own, other, [own, other]);
  assert.deepEqual([trunk(), trunk({ summary: { match_number: 1, phase: 'over', move: 5 } })].map(goes), [true, false]);
});

test('moves are given up only if the log reaches the split, in its term', () => {
  const [own, other] = [trunk({ moved: at(1, 15) }), branch(1, { present: [bo, cy, di] })];
  const goes = (first, move) => mayGoOver({ entries: [first, { ...move, mover: ann }] }, own, other, [own, other]);
  assert.deepEqual([goes(at(1, 10), at(1, 15)), goes(at(1, 11), at(1, 15)), goes(at(1, 10), at(2, 15))], [true, false, false]);
});
