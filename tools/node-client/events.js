// Folds events into a table: events.md.
import { isDeepStrictEqual as same } from 'node:util';
import { winners } from './game.js';
import { ProtocolError, record } from './schema.js';
import { deck } from './shuffle.js';

const ONLY = {
  started: ['lobby'], unseated: ['lobby'], seated: ['lobby', 'between'], committed: ['between'], retired: ['between'],
  opened: ['dealing'], dealt: ['dealing'], played: ['playing'], drew: ['playing'], dropped_out: ['playing'],
  hand_ended: ['playing'], match_ended: ['between', 'dealing', 'playing'], rematch: ['over'],
};
const CLEAR_READY = ['started', 'dealt', 'hand_ended', 'match_ended', 'rematch'];
const IDLE = { turn: null, may_draw: null, owed: 1 };
const set = Object.assign;
const copy = structuredClone; // The log is folded again to check a hand, so its events must stay as they came.
const without = (items, key) => items.filter((item) => !(item.key ?? item).equals(key));

/** For a key that the table lacks when there is nothing in it. */
function setOrDrop(table, key, value) {
  if (value && value.length !== 0) table[key] = value;
  else delete table[key];
}

const FOLD = {
  started(t, b, { standings, leader }) {
    const zeros = standings.map(() => 0);
    t.board = record('Board', { rules: b.rules, phase: 'between', standings, leader, cards: zeros, missed: zeros });
  },
  committed: (t) => { t.dealing = true; },
  dealt(t, b, e) {
    t.dealing = false;
    set(b, IDLE, { phase: 'playing', hand_number: b.hand_number + 1, turn: e.turn, total: 0, direction: 1, result: null, plays: [], discards: [] });
    const cards = b.standings.map(({ out }) => (out ? 0 : 4));
    const leader = cards.map((_, step) => (b.leader + step) % cards.length).find((seat) => cards[seat]) ?? b.leader;
    set(b, { cards, leader, missed: cards.map(() => 0) });
  },
  played(t, b, { seat, move, total, turn, direction, owed, drew, reshuffled }) {
    if (b.may_draw !== null) b.missed[b.may_draw]++;
    if (!drew) b.cards[seat]--;
    b.plays.push({ seat, move, total: b.total, owed: b.owed });
    b.discards = reshuffled ? [] : b.discards.concat(move === 'redraw' ? Array(4).fill('ono') : move);
    set(b, { move: b.move + 1, total, turn, direction, owed, may_draw: !drew && turn !== null ? seat : null });
  },
  drew(t, b, e) {
    b.cards[e.seat]++;
    set(b, { may_draw: null, discards: e.reshuffled ? [] : b.discards });
  },
  dropped_out(t, b, e) {
    b.standings[e.seat].out = true;
    set(b, { turn: e.turn, owed: 1 });
  },
  hand_ended: (t, b, e) => set(b, IDLE, { phase: 'between', result: e, leader: e.loser ?? b.leader, standings: copy(e.standings) }),
  match_ended(t, b, e) {
    set(b, IDLE, { phase: 'over', winners: e.winners });
    set(t, { dealing: false, paused: false });
    t.players.forEach((player, seat) => { if (e.winners.includes(seat)) player.wins++; });
  },
  pledged: (t, b, e) => setOrDrop(t, 'pledges', e.pledges),
  series: (t, b, e) => setOrDrop(t, 'series', e.series),
  queued: (t, b, e) => setOrDrop(t, 'queue', e.queue),
  rematch(t, b) {
    set(t, { board: record('Board', { rules: b.rules }), match_number: t.match_number + 1 });
    t.players = t.players.map(({ sums, ...player }) => ({ ...player, retiring: false }));
  },
  seated(t, b, e) {
    t.players[e.seat] = { ...e.player };
    if (e.standing) b.standings[e.seat] = copy(e.standing);
    if (b.phase !== 'lobby') b.cards[e.seat] = b.missed[e.seat] = 0;
  },
  reseated(t, b, { seat, key }) {
    const old = t.players[seat].key;
    if (!old || old.equals(t.host) || seatOf(t, key) >= 0) throw new ProtocolError('unexpected', 'That seat cannot be given to that key.');
    t.players[seat].key = key;
    t.former_keys = [...t.former_keys ?? [], old].slice(-32);
    if (t.organiser?.equals(old)) t.organiser = key;
    for (const score of t.series?.scores ?? []) if (score.key?.equals(old)) score.key = key;
  },
  renamed(t, b, { seat, name }) {
    const { key } = set(t.players[seat], { name });
    for (const score of t.series?.scores ?? []) if (key && score.key?.equals(key)) score.name = name;
  },
  unseated: (t, b, e) => t.players.splice(e.seat, 1),
  status: (t, b, e) => set(t.players[e.seat], { status: e.status, ready: false, stood_in: false, retiring: false }),
  stood_in: (t, b, e) => { t.players[e.seat].stood_in = true; },
  summed(t, b, e) {
    const { right = 0, asked = 0 } = t.players[e.seat].sums ?? {};
    t.players[e.seat].sums = { right: right + Number(e.right), asked: asked + 1 };
  },
  ready: (t, b, e) => { t.players[e.seat].ready = true; },
  tokens_given(t, b, e) {
    const [holder, key] = b.phase === 'lobby' ? [t.players[e.seat], 'extra_tokens'] : [b.standings[e.seat], 'tokens'];
    holder[key] = Math.max(0, holder[key] + e.tokens);
  },
  retiring: (t, b, e) => { t.players[e.seat].retiring = e.retiring; },
  retired: (t, b, e) => { b.standings[e.seat].out = true; },
  removed: (t, b, e) => { t.removed = [...t.removed, e.removal].slice(-32); },
  readmitted: (t, b, e) => { t.removed = without(t.removed, e.removal.key); },
  rules_changed: (t, b, e) => { [b.rules, t.options] = [e.rules, e.options]; },
  paused(t, b, e) {
    t.paused = e.paused;
    setOrDrop(t, 'awaited', e.paused && e.awaited);
  },
  contact: (t, b, e) => { t.contacts = [...without(t.contacts, e.contact.key).filter(({ key }) => knows(t, key)), e.contact]; },
  voter_added: (t, b, e) => set(t, { voters: [...t.voters, e.key], former_voters: t.voters }),
  voter_dropped: (t, b, e) => set(t, { voters: without(t.voters, e.key), former_voters: e.resigned ? without(t.former_voters, e.key) : t.voters }),
  organiser: (t, b, e) => { t.organiser = e.key; },
  took_over(t, b, e) {
    set(t, { host: e.host, dealing: false });
    if (e.branch) set(t, { branches: [...t.branches, e.branch].slice(-32), voters: [e.host] });
    t.former_voters = t.voters;
  },
};

/** records.md, "Board". */
function addsUp({ players, dealing, match_number, board: b }) {
  const lobby = b.phase === 'lobby';
  const { result } = b;
  // An empty lobby has the default leader, and no seat 0.
  const named = [lobby ? null : b.leader, b.turn, b.may_draw, result?.loser ?? null, ...b.winners, ...b.plays.map(({ seat }) => seat)];
  return match_number >= 1 && (lobby || players.length >= 2)
    && [b.standings, b.cards, b.missed].every(({ length }) => length === (lobby ? 0 : players.length))
    && named.every((seat) => seat === null || seat < players.length)
    && b.cards.reduce((sum, count) => sum + count, b.discards.length) <= deck(b.rules.edition).length
    && (b.phase === 'playing' ? !result : b.turn === null && b.may_draw === null)
    && (b.turn === null || (!b.standings[b.turn].out && b.standings.filter(({ out }) => !out).length > 1))
    && (!dealing || b.phase === 'between')
    && (!result || ([result.points, result.standings].every(({ length }) => length === result.hands.length)
      && result.hands.length <= players.length
      && (result.loser === null) === (result.ending === 'last_one')));
}

const fits = ({ dealing, board }, { type, rules = board.rules }) =>
  ONLY[type]?.includes(dealing ? 'dealing' : board.phase) !== false && (board.phase === 'lobby' || same(rules, board.rules));

function hasSeats({ players }, { type, seat, turn, redealt = [] }) {
  return ![seat, turn, ...redealt].some((named) => named >= players.length + (type === 'seated' ? 1 : 0));
}

/** The table after `event`. The one given is changed, unless the event is a snapshot. */
export function fold(before, event) {
  if (before && !fits(before, event)) throw new ProtocolError('unexpected', `The event "${event.type}" does not fit the table.`);
  if (before && !hasSeats(before, event)) throw new ProtocolError('malformed', `The event "${event.type}" names a seat that does not exist.`);
  const table = event.type === 'snapshot' ? record('Table', event.table) : before;
  FOLD[event.type]?.(table, table.board, event);
  if (CLEAR_READY.includes(event.type)) for (const player of table.players) player.ready = false;
  if (!addsUp(table)) throw new ProtocolError('malformed', `The table does not add up after "${event.type}".`);
  return table;
}

/** A warning about an event that is still to be folded, if it needs one: deal.md, "Checking a hand". */
export function doubt({ board }, event) {
  if (event.type === 'match_ended' && !event.early && !same(event.winners, winners(board))) return 'The host named the wrong winners.';
  const changed = event.table && ['standings', 'rules', 'leader', 'phase'].find((key) => !same(board[key], event.table.board[key]));
  return changed && `A snapshot changed the ${changed}.`;
}

export const seatOf = (table, key) => table.players.findIndex((player) => player.key?.equals(key));

export const isFormer = (table, key) => Boolean(table.former_keys?.some((other) => other.equals(key)));

export const knows = (table, key) =>
  (seatOf(table, key) >= 0 || [table.host, ...table.voters].some((other) => other.equals(key)))
  && !table.removed.some((removal) => removal.key.equals(key)) && !isFormer(table, key);
