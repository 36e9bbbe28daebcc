// The command: finds a table, and keeps a guest connected to it until the match is over.
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { browse } from './discovery.js';
import { knows } from './events.js';
import { Guest } from './guest.js';
import { shakeHands } from './handshake.js';
import { makeIdentity } from './keys.js';
import { ProtocolError } from './schema.js';
import { Connection, Lost } from './wire.js';

const PATIENCE_MS = 15000;
const REDIAL_MS = 400;
const OWN_BRANCH_MS = 1500;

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
    for (const { addresses, port, id } of [named ?? [], guest.log?.table.contacts ?? []].flat()) {
      yield* addresses.map((host) => ({ host, port, id }));
    }
    if (!options.address) yield* (await browse(options.interface)).filter(({ id }) => !guest.log || id.equals(guest.log.tableId));
  }
  const trusts = (place) => ({ table, key }) => (guest.log
    ? table.id.equals(guest.log.tableId) && (knows(guest.log.table, key) || named?.key.equals(key))
    : !place.id || place.id.equals(table.id));

  let reason = 'No open table was found.';
  for (let lostAt = Date.now(); Date.now() < lostAt + PATIENCE_MS;) {
    const before = guest.log;
    for await (const place of candidates()) {
      const connection = new Connection(place);
      try {
        const { greeting, role } = await shakeHands(connection, identity, trusts(place));
        if (!guest.heeds(role)) throw new Lost('The listener is too many terms ahead.');
        if (role.role !== 'host') {
          if (role.host && (!guest.log || knows(guest.log.table, greeting.key))) named = { ...role.host, id: greeting.table.id };
          throw new Lost('The table has no host that answers.');
        }
        if (!guest.maySit(role, Date.now() >= lostAt + OWN_BRANCH_MS)) throw new Lost('The host is on another branch.');
        last = place;
        return await guest.attend(connection, greeting);
      } catch (error) {
        connection.abandon(error);
        // A stranger ends only its own connection. A newcomer has no host yet, so it takes a final code from anyone.
        const stranger = !connection.isHost && (guest.log || error instanceof ProtocolError);
        if (!(error instanceof Lost || stranger)) throw error;
        reason = error.message;
      }
      if (guest.log !== before) break;
    }
    // After a connection that got a welcome, the first try comes at once: a fast table does not wait.
    if (guest.log !== before) [lostAt, named] = [Date.now(), null];
    else await sleep(REDIAL_MS);
  }
  throw new Error(reason);
}

main().catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
