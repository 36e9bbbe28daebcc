// The signed log since its latest snapshot, and the table that it gives.
import { doubt, fold } from './events.js';
import { verify } from './keys.js';
import { ProtocolError, record, tagged } from './schema.js';
import { ZERO } from './splits.js';
import { unpack } from './wire.js';

const LOG_BYTES = 524288;
const BRANCHES = 32;
const PARTED = 16;
const MOVERS = 16;

export class Log {
  entries = [];
  table = null;
  history = null;
  term = 0;
  n = 0;
  #bytes = 0;

  constructor(tableId) {
    this.tableId = tableId;
  }

  /** Checks and folds an `entry` message, and gives its body. */
  append(message) {
    const { term, n, events: raw } = record('EntryBody', unpack(message.body));
    if (term < 1 || n < 1) throw new ProtocolError('malformed', 'Terms and entries count from 1.');
    const events = raw.map((event) => tagged('event', event)).filter(Boolean);
    const first = raw[0]?.type;
    if (raw.slice(1).some(({ type }) => type === 'snapshot' || type === 'took_over')) {
      throw new ProtocolError('unexpected', 'An event that must come first in its entry does not.');
    }
    const follows = this.table ? n === this.n + 1 && (first === 'took_over' ? term > this.term : term === this.term) : first === 'snapshot';
    if (!follows) throw new ProtocolError('unexpected', 'An entry does not continue the log.');
    if (first === 'snapshot') [this.entries, this.#bytes] = [[], 0];
    this.#bytes += message.body.length + 128;
    if (this.#bytes > LOG_BYTES) throw new ProtocolError('too_big', 'The log is over the size limit.');
    const host = this.table?.host;
    const mover = this.#remember(events[0]?.type === first ? events[0] : {}, { term, n });
    // The signer is the host after the entry, so it has to be folded first. A log that throws is not used again.
    for (const event of events) {
      const warning = this.table && doubt(this.table, event);
      if (warning) console.error(warning);
      this.table = fold(this.table, event);
    }
    if (!this.table.id.equals(this.tableId)) throw new ProtocolError('unexpected', 'The log is that of another table.');
    if (host && first !== 'took_over' && !host.equals(this.table.host)) throw new ProtocolError('unexpected', 'The host changed with no takeover.');
    if (this.table.board.phase === 'playing' && this.table.board.turn === null) throw new ProtocolError('malformed', 'An entry leaves nobody on turn.');
    verify(this.table.host, 'entry', this.tableId, message);
    Object.assign(this, { term, n });
    this.entries.push({ term, n, events, mover, body: message.body, signature: message.signature });
    return this.entries.at(-1);
  }

  /** Moves the history on by an entry's first event, before that is folded: splits.md. Gives the key of a person who moved. */
  #remember(event, id) {
    if (event.type === 'snapshot') {
      const unplayed = event.table.match_number === 1 && event.table.board.move === 0;
      this.history = { moved: unplayed ? ZERO : id, forks: [], parted: [], moves: 0, movers: [], ...event.history };
    } else if (event.type === 'took_over') {
      const { contacts } = this.table;
      const earlier = this.history.parted.filter(({ key }) => !contacts.some((contact) => contact.key.equals(key)));
      this.history.parted = [...earlier, ...contacts].slice(-PARTED);
      if (event.branch) this.history.forks = [...this.history.forks, { branch: event.branch, after: { term: this.term, n: this.n }, moves: this.history.moves }].slice(-BRANCHES);
    } else if (event.type === 'played' && this.table.players[event.seat]?.status === 'here') {
      const { key } = this.table.players[event.seat];
      const others = this.history.movers.filter((mover) => !key?.equals(mover.key));
      Object.assign(this.history, { moved: id, moves: this.history.moves + 1, movers: key ? [...others, { key, moved: id }].slice(-MOVERS) : others });
      return key;
    }
    return null;
  }

  /** A receipt is for the latest entry, whose body names it even where numbers repeat on another branch. */
  readReceipt(receipt) {
    verify(this.table.host, 'receipt', this.tableId, receipt);
    const { seat, cards } = record('ReceiptBody', unpack(receipt.body));
    return { seat, cards, n: this.n, body: this.entries.at(-1).body, signed: receipt };
  }
}
