// The signed log since its latest snapshot, and the table that it gives.
import { fold } from './events.js';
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
    const events = raw.map((event) => tagged('event', event)).filter(Boolean);
    const first = events[0]?.type;
    const follows = this.table ? n === this.n + 1 && (first === 'took_over' ? term > this.term : term === this.term) : first === 'snapshot';
    if (!follows) throw new ProtocolError('unexpected', 'An entry does not continue the log.');
    if (first === 'snapshot') [this.entries, this.#bytes] = [[], 0];
    this.#bytes += message.body.length + 128;
    if (this.#bytes > LOG_BYTES) throw new ProtocolError('too_big', 'The log is over the size limit.');
    // The signer is the host after the entry, so it has to be folded first. A log that throws is not used again.
    this.table = events.reduce(fold, this.table);
    if (!this.table.id.equals(this.tableId)) throw new ProtocolError('unexpected', 'The log is that of another table.');
    verify(this.table.host, 'entry', this.tableId, message);
    Object.assign(this, { term, n });
    this.entries.push({ term, n, events });
    return this.entries.at(-1);
  }

  readReceipt(receipt) {
    verify(this.table.host, 'receipt', this.tableId, receipt);
    return record('ReceiptBody', unpack(receipt.body));
  }
}
