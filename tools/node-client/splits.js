// Comparing the lines of a match that has split: splits.md. A line has the keys of the message `line`.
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
  return first ? line.forks.find(({ branch }) => branch.equals(first))?.after ?? ZERO : line.last;
}

const split = (a, b) => [parting(a, b), parting(b, a)].sort(order)[0];
const hasMoved = (line, other) => order(line.moved, split(line, other)) > 0;

function hasMajority(line, lines) {
  const voters = unique(lines.flatMap((other) => other.voters));
  return 2 * voters.filter((key) => has(line.present, key)).length > voters.length;
}

export function mainLine(lines) {
  const claim = (line) => [
    !lines.some((other) => hasAll(other, line) && parting(other, line).term > line.last.term),
    hasMajority(line, lines),
    lines.some((other) => hasMoved(line, other)),
    line.present.length, line.summary?.match_number ?? 0, line.summary?.move ?? 0,
  ];
  const better = (a, b) => claim(a).map((value, i) => claim(b)[i] - value).find(Boolean) ?? (branchOf(a) < branchOf(b) ? -1 : 1);
  return lines.toSorted(better)[0];
}

/** The line of a lost guest, with the keys that it counts as `present`. */
export function ownLine({ table, history, term, n }, present) {
  const listening = table.players.filter(({ key, status }) => key && status !== 'left' && table.contacts.some((c) => c.key.equals(key)));
  return {
    branches: table.branches, forks: history.forks, last: { term, n }, moved: history.moved, present,
    voters: [...table.voters, ...listening.map(({ key }) => key)], summary: { match_number: table.match_number, move: table.board.move },
  };
}

/** What is taken for the line of the host `key`, which has sent only a `role`. */
export function assumedLine({ entries }, own, key, { branches, term }) {
  const last = { term, n: Number.MAX_SAFE_INTEGER };
  const wasHere = entries[0].events[0].table.players.some((player) => player.key?.equals(key) && player.status === 'here');
  const after = entries.findLast(({ mover }) => mover?.equals(key)) ?? (wasHere ? entries[0] : ZERO);
  return {
    branches, last, moved: last, voters: [], summary: { ...own.summary, move: Number.MAX_SAFE_INTEGER },
    forks: hasAll({ branches }, own) && branches.length === own.branches.length + 1 ? [{ branch: branches.at(-1), after }] : [],
    present: hasAll(own, { branches }) ? unique([key, ...own.voters.filter((voter) => !has(own.present, voter))]) : [key],
  };
}

/** Whether the host `key` of our own log has gone on with one branch more. */
export const isOwnHostsBranch = ({ table }, key, role) =>
  table.host.equals(key) && hasAll(role, table) && role.branches.length === table.branches.length + 1;

/** The last two cases of "Going over". `lines` is all that are known, `own` and `other` among them. */
export function mayGoOver({ entries }, own, other, lines, isOwnHosts = false) {
  const isMain = mainLine(lines) === other;
  if (!hasMoved(own, other)) return isMain || !hasMajority(own, lines) || isOwnHosts;
  const at = split(own, other);
  const undone = entries.filter((entry) => entry.mover && order(entry, at) > 0);
  return isMain && order(entries[0], at) <= 0 && undone.length <= MOVES_UNDONE && undone.every(({ term }) => term === at.term);
}
