// Folds events into a table: events.md. It keeps what playing, checking and reconnecting need, and not what is only shown.
import { ProtocolError, record } from './schema.js';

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

const FOLD = {
  started: (t, b, e) => { t.board = record('Board', { rules: b.rules, phase: 'between', standings: e.standings, leader: e.leader }); },
  committed: (t) => { t.dealing = true; },
  dealt(t, b, e) {
    t.dealing = false;
    set(b, IDLE, { phase: 'playing', hand_number: b.hand_number + 1, turn: e.turn, total: 0, direction: 1, result: null });
  },
  played(t, b, { seat, total, turn, direction, owed, drew }) {
    set(b, { move: b.move + 1, total, turn, direction, owed, may_draw: !drew && turn !== null ? seat : null });
  },
  drew: (t, b) => { b.may_draw = null; },
  dropped_out(t, b, e) {
    b.standings[e.seat].out = true;
    set(b, { turn: e.turn, owed: 1 });
  },
  hand_ended: (t, b, e) => set(b, IDLE, { phase: 'between', result: e, leader: e.loser ?? b.leader, standings: copy(e.standings) }),
  match_ended(t, b, e) {
    set(b, IDLE, { phase: 'over', winners: e.winners });
    set(t, { dealing: false, paused: false });
  },
  rematch: (t, b) => set(t, { board: record('Board', { rules: b.rules }), match_number: t.match_number + 1 }),
  seated(t, b, e) {
    t.players[e.seat] = { ...e.player };
    if (e.standing) b.standings[e.seat] = copy(e.standing);
  },
  unseated: (t, b, e) => t.players.splice(e.seat, 1),
  status: (t, b, e) => set(t.players[e.seat], { status: e.status, ready: false }),
  ready: (t, b, e) => { t.players[e.seat].ready = true; },
  tokens_given(t, b, e) {
    if (b.phase !== 'lobby') b.standings[e.seat].tokens = Math.max(0, b.standings[e.seat].tokens + e.tokens);
  },
  retired: (t, b, e) => { b.standings[e.seat].out = true; },
  removed: (t, b, e) => { t.removed = [...t.removed, e.removal].slice(-32); },
  readmitted: (t, b, e) => { t.removed = without(t.removed, e.removal.key); },
  rules_changed: (t, b, e) => { b.rules = e.rules; },
  paused: (t, b, e) => { t.paused = e.paused; },
  contact: (t, b, e) => { t.contacts = [...without(t.contacts, e.contact.key).filter(({ key }) => knows(t, key)), e.contact]; },
  voter_added: (t, b, e) => t.voters.push(e.key),
  voter_dropped: (t, b, e) => { t.voters = without(t.voters, e.key); },
  took_over(t, b, e) {
    set(t, { host: e.host, dealing: false });
    if (e.branch) set(t, { branches: [...t.branches, e.branch].slice(-32), voters: [e.host] });
  },
};

/** The table after `event`. The one given is changed, unless the event is a snapshot. */
export function fold(table, event) {
  if (event.type === 'snapshot') return record('Table', event.table);
  const seats = table.players.length + (event.type === 'seated' ? 1 : 0);
  if (ONLY[event.type]?.includes(table.dealing ? 'dealing' : table.board.phase) === false || event.seat >= seats || event.turn >= seats) {
    throw new ProtocolError('unexpected', `The event "${event.type}" does not fit the table.`);
  }
  FOLD[event.type]?.(table, table.board, event);
  if (CLEAR_READY.includes(event.type)) for (const player of table.players) player.ready = false;
  return table;
}

export const seatOf = (table, key) => table.players.findIndex((player) => player.key?.equals(key));

export const knows = (table, key) =>
  (seatOf(table, key) >= 0 || [table.host, ...table.voters].some((other) => other.equals(key)))
  && !table.removed.some((removal) => removal.key.equals(key));
