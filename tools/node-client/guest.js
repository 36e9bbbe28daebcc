// What a guest knows and does at one table, over any number of connections: states.md.
import { randomBytes } from 'node:crypto';
import { checkHand } from './check.js';
import { seatOf } from './events.js';
import { chooseMove } from './game.js';
import { ending } from './handshake.js';
import { Log } from './log.js';
import { ProtocolError } from './schema.js';
import { commitment } from './shuffle.js';
import { Lost, clean } from './wire.js';

const KNOWS = ['classic', 'computer', 'modern', 'tokens', 'score', 'single', 'ono_on_tens', 'manual_draw'];
// These come from a race with the host, and the entry that won it says what to do next. Any other is a disagreement on the rules.
const RACES = ['stale', 'paused', 'not_playing', 'not_your_turn', 'no_draw'];
const RETRY_MS = 250;

export class Guest {
  log = null;
  #receipts = [];
  #own = {};
  #sent = new Set();
  #reported = 0;
  #seat = -1;

  constructor({ name, key, dropAt, report }) {
    Object.assign(this, { name, key, dropAt, report });
  }

  /** Sits, and plays until the match is over. Throws Lost if the connection ends first. */
  async attend(connection, greeting) {
    this.connection = connection;
    const { term = 0, n = 0, table } = this.log ?? {};
    connection.send('sit', { name: this.name, knows: KNOWS, port: 0, branch: table?.branches.at(-1) ?? null, promised: term, term, n });
    await this.#arrive(greeting);
    while (this.log.table.board.phase !== 'over') {
      if (this.log.table.board.move >= this.dropAt) {
        this.dropAt = Infinity;
        throw new Lost('The connection was dropped on purpose.');
      }
      this.#act();
      this.#handle(await this.#receive(this.log.n));
    }
    this.report({ event: 'over', winners: this.log.table.board.winners });
    connection.finish('leave');
  }

  /** The next message that is not about the connection itself. */
  async #receive(stored) {
    for (;;) {
      const message = await this.connection.receive();
      if (message.type === 'ping') this.connection.send('pong', { token: message.token, n: stored });
      else if (message.type === 'handover' || (message.type === 'role' && message.role !== 'host')) throw new Lost('The host stepped down.');
      else if (message.type !== 'role') return message;
    }
  }

  async #arrive(greeting) {
    const expect = async (type) => {
      const message = await this.#receive(0);
      if (message.type !== type) throw ending(message);
      return message;
    };
    const welcome = await expect('welcome');
    // The old log stays until the new one is whole, since it says whom to trust.
    const log = new Log(greeting.table.id);
    for (let i = 0; i < welcome.entries; i++) log.append(await expect('entry'));
    const branch = ({ table }) => table.branches.at(-1)?.toString('hex');
    if (!log.table.host.equals(greeting.key) || (this.log && branch(log) === branch(this.log) && log.term < this.log.term)) {
      throw new ProtocolError('unexpected', 'The welcome is not from the current host.');
    }
    const seat = seatOf(log.table, this.key);
    if (this.log && seat >= 0) this.report({ event: 'reconnected', seat: this.#seat = seat });
    // Hands that ended before we first came get no verdict.
    if (!this.log) this.#reported = log.table.board.hand_number - (log.table.board.phase === 'playing' ? 1 : 0);
    this.log = log;
    this.#sent.clear();
    this.#noteChanges(welcome.receipt);
  }

  #handle(message) {
    if (message.type === 'entry') {
      const { events } = this.log.append(message);
      if (events.some(({ type }) => type === 'paused')) this.#sent.clear();
      this.#noteChanges(message.receipt);
    } else if (message.type === 'contribute') this.#commit(message.deal);
    else if (message.type === 'refused') {
      if (!RACES.includes(message.code)) throw new Error(`The host refused a move: ${clean(message.text)}`);
      // A draw is refused as `paused` while the host has no lease, and no event marks the end of that.
      if (message.code === 'paused') setTimeout(() => { this.#sent.clear(); this.#act(); }, RETRY_MS).unref();
    } else if (!['clock', 'said', 'watchers'].includes(message.type)) throw ending(message);
  }

  #noteChanges(receipt) {
    const { table, entries } = this.log;
    const { phase, hand_number } = table.board;
    const seat = seatOf(table, this.key);
    if (seat >= 0 && seat !== this.#seat) this.report({ event: 'seated', seat });
    this.#seat = seat;
    this.#receipts = this.#receipts.filter(({ n }) => n >= entries[0].n);
    if (receipt) this.#receipts.push(this.log.readReceipt(receipt));

    while (this.#reported < hand_number - (phase === 'playing' ? 1 : 0)) {
      const hand = ++this.#reported;
      const logged = hand === hand_number && entries.some(({ events }) => events.some(({ type }) => type === 'hand_ended'));
      const { verdict, why } = logged
        ? checkHand(entries, this.key, this.#receipts, this.#own.deal === entries[0].n ? this.#own : {})
        : { verdict: 'unchecked', why: 'The hand was stopped early, or ended while we were away.' };
      this.report({ event: verdict, hand, why });
    }
  }

  #commit(deal) {
    const { id, board } = this.log.table;
    const own = this.#own;
    // A contribution that has been opened is public, and must not be used again.
    if (own.deal !== deal || own.committed) {
      const abandoned = own.hand === board.hand_number && Boolean(own.committed || own.abandoned);
      this.#own = { deal, hand: board.hand_number, contribution: randomBytes(32), abandoned };
    }
    this.connection.send('commit', { deal, commitment: commitment(id, deal, this.#seat, this.#own.contribution) });
  }

  #open() {
    const { table, entries } = this.log;
    const { deal, contribution } = this.#own;
    if (deal !== entries[0].n) return;
    const committed = entries.flatMap(({ events }) => events).findLast(({ type }) => type === 'committed');
    const mine = commitment(table.id, deal, this.#seat, contribution);
    if (!committed?.commitments.some(({ seat, value }) => seat === this.#seat && value.equals(mine))) return;
    this.#own.committed ??= committed;
    if (JSON.stringify(this.#own.committed) === JSON.stringify(committed)) this.#once('open', { deal, contribution });
  }

  /** Acts on the table and not on single events, so that a welcome needs no handling of its own. */
  #act() {
    const { table, term } = this.log;
    const { phase, move, turn, may_draw, hand_number } = table.board;
    const seat = this.#seat;
    if (seat < 0) return;
    if (table.dealing) this.#open();
    else if (phase !== 'playing') {
      if (!table.players[seat].ready && (phase === 'lobby' || hand_number > 0)) this.#once('ready', { hand_number });
    } else if (table.paused) return;
    else if (may_draw === seat) this.#once('draw', { term, move });
    else if (turn === seat) {
      const card = chooseMove(table.board, this.#receipts.at(-1)?.cards ?? []);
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
