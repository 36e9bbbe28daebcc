// The command: finds a table, and keeps a guest connected to it until the match is over.
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { browse } from './discovery.js';
import { knows } from './events.js';
import { Guest } from './guest.js';
import { shakeHands } from './handshake.js';
import { makeIdentity } from './keys.js';
import { Connection, Lost } from './wire.js';

const PATIENCE_MS = 15000;
const REDIAL_MS = 400;

function readOptions() {
  const text = { type: 'string' };
  const { values } = parseArgs({ options: { name: { ...text, default: 'Node' }, interface: text, address: text, 'drop-at': text } });
  const [, host, port = 29999] = /^([^:]+)(?::(\d+))?$/.exec(values.address ?? '') ?? [];
  if (values.address !== undefined && !(host && port > 0 && port < 65536)) throw new Error('--address takes HOST:PORT.');
  if (!/^\d+$/.test(values['drop-at'] ?? '0')) throw new Error('--drop-at takes the number of a move.');
  if ([...values.name].length > 24) throw new Error('--name takes at most 24 characters.');
  return { ...values, address: host && { host, port: Number(port) }, dropAt: Number(values['drop-at'] ?? Infinity) };
}

async function main() {
  const options = readOptions();
  const identity = makeIdentity();
  const report = (line) => console.log(JSON.stringify(line));
  const guest = new Guest({ name: options.name, key: identity.key, dropAt: options.dropAt, report });
  let last = options.address;
  let named = null; // The host that a trusted guest last pointed to.

  async function* candidates() {
    if (last) yield last;
    for (const { addresses, port } of [named ?? [], guest.log?.table.contacts ?? []].flat()) yield* addresses.map((host) => ({ host, port }));
    if (!options.address) yield* (await browse(options.interface)).filter(({ id }) => !guest.log || id.equals(guest.log.tableId));
  }
  const trusts = (place) => ({ table, key }) => (guest.log
    ? table.id.equals(guest.log.tableId) && (knows(guest.log.table, key) || named?.key.equals(key))
    : !place.id || place.id.equals(table.id));

  let reason = 'No open table was found.';
  for (let deadline = Date.now() + PATIENCE_MS; Date.now() < deadline;) {
    const before = guest.log;
    for await (const place of candidates()) {
      const connection = new Connection(place);
      try {
        const { greeting, role } = await shakeHands(connection, identity, trusts(place));
        if (role.role !== 'host') {
          named = role.host ?? named;
          throw new Lost('The table has no host that answers.');
        }
        last = place;
        return await guest.attend(connection, greeting);
      } catch (error) {
        connection.abandon(error);
        if (!(error instanceof Lost)) throw error;
        reason = error.message;
      }
      if (guest.log !== before) break;
    }
    // After a connection that got a welcome, the first try comes at once: a fast table does not wait.
    if (guest.log !== before) deadline = Date.now() + PATIENCE_MS;
    else await sleep(REDIAL_MS);
  }
  throw new Error(reason);
}

main().catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
