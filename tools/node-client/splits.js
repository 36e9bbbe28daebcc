// Comparing the branches of a match that has split: splits.md. A line has the keys of the message `line`.
export const ZERO = { term: 0, n: 0 };
const MOVES_UNDONE = 2;

const has = (ids, id) => ids.some((other) => other.equals(id));
const order = (a, b) => a.term - b.term || a.n - b.n;
const hasAll = (a, b) => b.branches.every((id) => has(a.branches, id));
const unique = (keys) => keys.filter((key, i) => !has(keys.slice(0, i), key));

/** Hex, which sorts as the bytes do, and is empty for no branch. */
export const branchOf = ({ branches }) => branches.at(-1)?.toString('hex') ?? '';

function parting(line, other) {
  const first = line.branches.find((id) => !has(other.branches, id));
  if (!first) return { ...line.last, moves: line.moves };
  const fork = line.forks.find(({ branch }) => branch.equals(first));
  return { ...(fork?.after ?? ZERO), moves: fork?.moves ?? 0 };
}

const earliest = (partings) => partings.toSorted((a, b) => order(a, b) || a.moves - b.moves)[0];
const split = (a, b) => earliest([parting(a, b), parting(b, a)]);
const finished = ({ summary }) => summary.match_number - (summary.phase === 'over' ? 0 : 1);

/** How many people have moved since the split `at`, and how many moves they made. */
function playSince(at, line) {
  if (order(line.moved, at) <= 0) return [0, 0];
  return [line.movers.filter(({ moved }) => order(moved, at) > 0).length, line.moves - at.moves].map((count) => Math.max(count, 1));
}

function hasMajority(line, lines) {
  const voters = unique(lines.flatMap((other) => other.voters));
  return 2 * voters.filter((key) => has(line.present, key)).length > voters.length;
}

export function mainLine(lines) {
  const claim = (line) => [
    !lines.some((other) => hasAll(other, line) && parting(other, line).term > line.last.term),
    hasMajority(line, lines),
    ...playSince(earliest(lines.filter((other) => other !== line).map((other) => split(line, other))), line),
    finished(line), line.present.length, line.summary.move,
  ];
  const better = (a, b) => claim(a).map((value, i) => claim(b)[i] - value).find(Boolean) ?? (branchOf(a) < branchOf(b) ? -1 : 1);
  return lines.toSorted(better)[0];
}

/** The line of a lost guest, with the keys that it counts as `present`. */
export function ownLine({ table, history, term, n }, present) {
  const listening = table.players.filter(({ key, status }) => key && status !== 'left' && table.contacts.some((c) => c.key.equals(key)));
  return {
    branches: table.branches, forks: history.forks, last: { term, n }, moved: history.moved, present,
    moves: history.moves, movers: history.movers,
    voters: [...table.voters, ...listening.map(({ key }) => key)], summary: { match_number: table.match_number, phase: table.board.phase, move: table.board.move },
  };
}

/** "Going over", for a lost guest. `lines` is all that are known, `own` and `other` among them. */
export function mayGoOver({ entries }, own, other, lines) {
  const wants = mainLine(lines) === other || !hasMajority(own, lines);
  const at = split(own, other);
  const undone = entries.filter((entry) => entry.mover && order(entry, at) > 0);
  const couldBeDropped = order(entries[0], at) <= 0 && undone.length <= MOVES_UNDONE && undone.every(({ term }) => term === at.term);
  return wants && finished(own) <= finished(other) && (order(own.moved, at) <= 0 || couldBeDropped);
}
