// The signed log since its latest snapshot, and the table that it gives.
import { doubt, fold } from './events.js';
import { verify } from './keys.js';
import { ProtocolError, record, tagged } from './schema.js';
import { unpack } from './wire.js';

const LOG_BYTES = 524288;

export class Log {
  entries = [];
  table = null;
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
    // The signer is the host after the entry, so it has to be folded first. A log that throws is not used again.
    for (const event of events) {
      const warning = this.table && doubt(this.table, event);
      if (warning) console.error(warning);
      this.table = fold(this.table, event);
    }
    if (!this.table.id.equals(this.tableId)) throw new ProtocolError('unexpected', 'The log is that of another table.');
    verify(this.table.host, 'entry', this.tableId, message);
    Object.assign(this, { term, n });
    this.entries.push({ n, events, body: message.body });
    return this.entries.at(-1);
  }

  /** A receipt is for the latest entry, whose body names it even where numbers repeat on another branch. */
  readReceipt(receipt) {
    verify(this.table.host, 'receipt', this.tableId, receipt);
    const { seat, cards } = record('ReceiptBody', unpack(receipt.body));
    return { seat, cards, n: this.n, body: this.entries.at(-1).body };
  }
}
