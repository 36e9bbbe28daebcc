// What a guest knows and does at one table, over any number of connections: states.md.
import { randomBytes } from 'node:crypto';
import { checkHand } from './check.js';
import { seatOf } from './events.js';
import { chooseMove } from './game.js';
import { ending } from './handshake.js';
import { Log } from './log.js';
import { ProtocolError } from './schema.js';
import { commitment } from './shuffle.js';
import { branchOf } from './splits.js';
import { Lost, clean } from './wire.js';

const KNOWS = ['classic', 'computer', 'modern', 'tokens', 'score', 'single', 'ono_on_tens', 'manual_draw'];
const RACES = ['stale', 'paused', 'not_playing', 'no_draw', 'wrong_time', 'no_seat'];
// What a host may have sent before it saw our `sit`, and what is for voters and phones.
const PASSED_OVER = ['support', 'canvass', 'vote', 'elected', 'cards', 'go_on', 'turn_around', 'part', 'line', 'phone_page'];
const TERM_JUMP = 1000;
const WELCOME_MS = 10000;

const handsOver = ({ board }) => board.hand_number - (board.phase === 'playing' ? 1 : 0);
const isFinished = ({ board, series }) => board.phase === 'over' && !(series?.played < series?.matches);

export class Guest {
  log = null;
  seat = -1;
  named = new Map(); // The hosts that trusted peers have pointed to, by key.
  votes = [];
  pinged = -Infinity; // Loyalty runs from the host's last ping.
  heading = null; // The branch that the host went over to.
  #followed = new Map();
  #holding = false;
  #receipts = [];
  #own = {};
  #openedHands = new Set();
  #sent = new Set();
  #refused = false;
  #clock = 'none';
  #reported = 0;
  #reportedOver = 0;

  constructor({ name, key, dropAt, holdAt, report }) {
    Object.assign(this, { name, key, dropAt, holdAt, report });
  }

  get receipt() {
    return this.#receipts.at(-1);
  }

  get #cards() {
    return this.log.table.board.phase === 'playing' ? this.receipt?.cards ?? [] : [];
  }

  /** A promise binds only on the branch where it was made. */
  get promised() {
    if (!this.log) return 0;
    return Math.max(this.log.term, ...this.votes.filter(({ branch }) => branch === branchOf(this.log.table)).map(({ term }) => term));
  }

  /** The highest term that we have followed on a branch. */
  followed(branch) {
    return this.#followed.get(branch) ?? 0;
  }

  /** Whether a `role` may be acted on. A newcomer has no term of its own to measure from. */
  heeds(role) {
    return !this.log || role.term <= this.promised + TERM_JUMP;
  }

  learn(contact, id) {
    this.named.set(contact.key.toString('hex'), { ...contact, id });
  }

  /** Sits, and plays until the match is over, or its series. Throws Lost if the connection ends first. */
  async attend(connection, greeting) {
    this.connection = connection;
    const { term = 0, n = 0, table } = this.log ?? {};
    connection.send('sit', { name: this.name, knows: KNOWS, port: 0, branch: table?.branches.at(-1) ?? null, promised: this.promised, term, n });
    connection.deadline = performance.now() + WELCOME_MS;
    await this.#arrive(greeting);
    connection.deadline = Infinity;
    while (!isFinished(this.log.table)) {
      if (this.log.table.board.move >= this.dropAt) {
        this.dropAt = Infinity;
        throw new Lost('The connection was dropped on purpose.');
      }
      this.#act();
      this.#handle(await this.#receive(this.log.n));
    }
    connection.finish('leave');
  }

  /** The next message that is not about who hosts. A ping has been answered. */
  async #receive(taken) {
    for (;;) {
      const message = await this.connection.receive();
      const { type, role, token } = message;
      if (type === 'ping') this.connection.send('pong', { token, n: taken });
      if (type === 'ping' && taken) this.pinged = performance.now();
      if (type === 'handover') this.pinged = -Infinity;
      if (type === 'moving') {
        this.learn(message.to.host);
        this.heading = branchOf({ branches: [message.to.branch] });
        throw new Lost('The host went over to another branch.');
      }
      if (type === 'handover' || (type === 'role' && role !== 'host' && this.heeds(message))) throw new Lost('The host stepped down.');
      if (type !== 'role' && !PASSED_OVER.includes(type)) return message;
    }
  }

  async #arrive(greeting) {
    const expect = async (type) => {
      let message;
      do message = await this.#receive(0);
      while (message.type === 'ping');
      if (message.type !== type) throw ending(message);
      return message;
    };
    const welcome = await expect('welcome');
    // The old log stays until the new one is whole, since it says whom to trust.
    const log = new Log(greeting.table.id);
    for (let i = 0; i < welcome.entries; i++) log.append(await expect('entry'));
    const stays = this.log && branchOf(log.table) === branchOf(this.log.table);
    if (!log.table.host.equals(greeting.key) || log.term < (stays ? this.promised : this.followed(branchOf(log.table)))) {
      throw new Lost('The welcome is not from the current host.', 'unexpected');
    }
    // A vote that ended in a branch binds nobody on the one that it left.
    if (!stays) this.votes = this.votes.filter(({ key, term, branch }) => !(key.equals(greeting.key) && term === log.term && branch !== branchOf(log.table)));
    const seat = seatOf(log.table, this.key);
    if (this.log && seat >= 0) this.report({ event: 'reconnected', seat: this.seat = seat });
    // Hands that ended before we first came get no verdict.
    if (!this.log) this.#reported = handsOver(log.table);
    else if (log.table.match_number !== this.log.table.match_number) this.#reported = 0;
    else this.#reported = Math.min(this.#reported, handsOver(log.table)); // A shorter log may undo the end of a hand.
    const returning = Boolean(this.log);
    [this.log, this.heading, this.pinged] = [log, null, performance.now()];
    this.named.clear();
    this.#sent.clear();
    [this.#refused, this.#clock] = [false, 'none'];
    this.#noteChanges(welcome.receipt, returning);
    if (log.term < this.promised) throw new Lost('We promised a later term on this branch, and must sit again to say so.');
    if (seat < 0 && !isFinished(log.table)) this.connection.send('ask_seat');
  }

  #handle(message) {
    if (message.type === 'entry') {
      const { events } = this.log.append(message);
      if (events.some(({ type }) => type === 'paused' || type === 'rematch')) this.#sent.clear();
      if (events.some(({ type }) => type === 'rematch')) this.#reported = 0;
      for (const { type, seat } of events) if (type === 'reseated') this.report({ event: 'reseated', seat });
      this.#noteChanges(message.receipt, true);
      if (events.some(({ type, seat, idle }) => type === 'status' && seat === this.seat && idle)) {
        this.report({ event: 'idle' });
        this.connection.send('back');
      }
    } else if (message.type === 'contribute') this.#commit(message.deal);
    else if (message.type === 'refused') {
      if (!RACES.includes(message.code)) console.error(`The host refused a request: ${clean(message.text)}`);
      // After `stale` the table has moved on, or our move is held: there is nothing to send again.
      this.#refused ||= message.code !== 'stale';
    } else if (message.type === 'clock' || message.type === 'ping') {
      this.#clock = message.kind ?? this.#clock;
      // Trying again here and not at once keeps a host that refuses everything from drawing a flood.
      if (this.#refused && this.#clock !== 'voters') {
        this.#refused = false;
        this.#sent.clear();
      }
    } else if (message.type === 'said') {
      if (message.asks === 'nudge' && message.seat === this.seat) this.report({ event: 'nudged', seat: this.seat });
      if (message.asks === 'pause') this.report({ event: 'pause_asked', name: clean(message.name) });
    } else if (message.type === 'rivals') {
      for (const { host, name, main } of message.rivals) {
        this.learn(host);
        this.report({ event: 'rival', name: name && clean(name), main });
      }
    } else if (!['watchers', 'entrance'].includes(message.type)) throw ending(message);
  }

  #noteChanges(receipt, returning) {
    const { table, entries } = this.log;
    const seat = seatOf(table, this.key);
    if (seat !== this.seat) this.report(seat >= 0 ? { event: 'seated', seat } : { event: 'unseated' });
    this.seat = seat;
    this.#receipts = this.#receipts.filter(({ n, body }) => entries[n - entries[0].n]?.body.equals(body));
    if (receipt) this.#receipts.push(this.log.readReceipt(receipt));
    this.#noteHost(returning);

    while (this.#reported < handsOver(table)) {
      const hand = ++this.#reported;
      const logged = hand === table.board.hand_number && entries.some(({ events }) => events.some(({ type }) => type === 'hand_ended'));
      const { verdict, why } = logged
        ? checkHand(entries, this.key, this.#receipts, this.#ownDeal() ?? {})
        : { verdict: 'unchecked', why: 'The hand was stopped early, or ended while we were away.' };
      this.report({ event: verdict, hand, why });
    }
    if (table.board.phase === 'over' && table.match_number !== this.#reportedOver) this.#reportOver();
  }

  #reportOver() {
    const { board, players, series, match_number } = this.log.table;
    this.#reportedOver = match_number;
    this.report({
      event: 'over',
      winners: board.winners,
      players: players.map(({ name, wins, sums }) => ({ name: clean(name), wins, sums })),
      series: series?.scores.map(({ name, points, matches }) => ({ name: clean(name), points, matches })),
    });
  }

  /** Goes by the term, since a welcome repeats a `took_over`, or begins at a snapshot after it. */
  #noteHost(returning) {
    const { table, entries, term } = this.log;
    const branch = branchOf(table);
    if (term <= this.followed(branch)) return;
    this.#followed.set(branch, term);
    if (!returning) return;
    const { whole = null, redealt = null } = entries.flatMap(({ events }) => events).findLast(({ type }) => type === 'took_over') ?? {};
    const name = table.players[seatOf(table, table.host)]?.name;
    this.report({ event: 'took_over', term, host: name ? clean(name) : null, branch: branch || null, whole, redealt, cards: this.#cards });
    if (this.#holding) this.holdAt = Infinity;
  }

  /** What we did in the deal that the latest snapshot began, if anything. */
  #ownDeal() {
    return this.#own.snapshot?.equals(this.log.entries[0].body) ? this.#own : null;
  }

  #commit(deal) {
    const { table, entries: [snapshot] } = this.log;
    if (deal !== snapshot.n || table.dealing || this.seat < 0) return;
    if (!this.#ownDeal()) {
      const hand = `${table.match_number}/${table.board.hand_number}`;
      this.#own = { snapshot: snapshot.body, deal, hand, contribution: randomBytes(32), abandoned: this.#openedHands.has(hand) };
    }
    this.connection.send('commit', { deal, commitment: commitment(table.id, deal, this.seat, this.#own.contribution) });
  }

  #open() {
    if (!this.#ownDeal()) return;
    const { table, entries } = this.log;
    const { deal, hand, contribution } = this.#own;
    const committed = entries.flatMap(({ events }) => events).findLast(({ type }) => type === 'committed');
    const mine = commitment(table.id, deal, this.seat, contribution);
    if (!committed?.commitments.some(({ seat, value }) => seat === this.seat && value.equals(mine))) return;
    this.#own.committed ??= committed;
    this.#openedHands.add(hand);
    if (JSON.stringify(this.#own.committed) === JSON.stringify(committed)) this.#once('open', { deal, contribution });
  }

  /** Acts on the table and not on single events, so that a welcome needs no handling of its own. */
  #act() {
    const { table, term } = this.log;
    const { phase, move, turn, may_draw, hand_number } = table.board;
    const seat = this.seat;
    if (seat < 0) return;
    if (table.dealing) this.#open();
    else if (phase !== 'playing') {
      // The host may clear `ready` again, as it does for new rules.
      if (table.players[seat].ready) this.#sent.clear();
      else if (phase === 'over') this.#once('ask_rematch');
      else if (phase === 'lobby' || hand_number > 0) this.#once('ready', { hand_number });
    } else if (table.paused) return;
    else if (may_draw === seat) this.#once('draw', { term, move });
    else if (turn === seat && move >= this.holdAt) {
      if (!this.#holding) this.report({ event: 'holding', move, cards: this.#cards });
      this.#holding = true;
    } else if (turn === seat) {
      const card = chooseMove(table.board, this.#cards);
      if (!card) throw new Error('The host gave us the turn with no legal move.');
      this.#once('play', { term, move, card });
    }
  }

  #once(type, fields) {
    const request = JSON.stringify([type, fields]);
    if (!this.#sent.has(request)) this.connection.send(type, fields);
    this.#sent.add(request);
  }
}
