// The command: finds a table, and keeps a guest connected to it until the match is over, or its series.
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { browse } from './discovery.js';
import { Guest } from './guest.js';
import { shakeHands } from './handshake.js';
import { makeIdentity } from './keys.js';
import { Search } from './search.js';
import { Connection, Lost } from './wire.js';

const PATIENCE_MS = 15000;
const REDIAL_MS = 400;
const BROWSE_MS = 1000;

const report = (line) => console.log(JSON.stringify(line));

function readOptions() {
  const text = { type: 'string' };
  const { values } = parseArgs({ options: { name: { ...text, default: 'Node' }, interface: text, address: text, 'drop-at': text, 'hold-at': text } });
  const [, host, port = 29999] = /^([^:]+)(?::(\d+))?$/.exec(values.address ?? '') ?? [];
  if (values.address !== undefined && !(host && port > 0 && port < 65536)) throw new Error('--address takes HOST:PORT.');
  const [dropAt, holdAt] = ['drop-at', 'hold-at'].map((flag) => {
    if (!/^\d+$/.test(values[flag] ?? '0')) throw new Error(`--${flag} takes the number of a move.`);
    return Number(values[flag] ?? Infinity);
  });
  if ([...values.name].length > 24) throw new Error('--name takes at most 24 characters.');
  return { ...values, address: host && { host, port: Number(port) }, dropAt, holdAt };
}

/** Dials every place at once, so that a dead one holds up no other, and gives the first link to sit on. */
async function findHost(guest, identity, options, last, until) {
  const search = new Search(guest);
  const open = new Map();
  const keys = new Map(); // Who last answered at each place: a listener with several addresses needs only one link.
  const stop = new AbortController();
  const pause = (ms) => sleep(ms, null, { signal: stop.signal }).catch(() => {});
  const linked = (key) => [...search.links].some(({ greeting }) => key?.equals(greeting.key));
  let [found, failure, browsed] = [null, null, []];
  const fail = (error) => {
    if (!stop.signal.aborted) failure = error;
    stop.abort();
  };

  async function visit(place) {
    const name = `${place.host}:${place.port}`;
    if (open.has(name) || linked(keys.get(name))) return;
    const link = { place, connection: new Connection(place) };
    open.set(name, link);
    try {
      await shakeHands(link, identity, (greeting) => search.trusts(greeting) && (!place.id || place.id.equals(greeting.table.id)));
      keys.set(name, link.greeting.key);
      if (linked(link.greeting.key)) throw new Lost(until.reason);
      await search.wait(link);
      found ??= link;
      stop.abort();
    } catch (error) {
      link.connection.abandon(error);
      open.delete(name);
      if (search.isFinal(link, error)) fail(error);
      else if (!stop.signal.aborted) until.reason = error.message;
    }
  }

  async function keepBrowsing() {
    // Whoever has been at the table tries the places that it knows first.
    if (guest.log) await pause(REDIAL_MS);
    while (!stop.signal.aborted) {
      browsed = await browse(options.interface, guest.log?.tableId);
      if (!stop.signal.aborted) browsed.forEach(visit);
      await pause(BROWSE_MS);
    }
  }

  if (!options.address) keepBrowsing().catch(fail);
  while (!stop.signal.aborted) {
    // While others wait on our branch, an election or a player's choice to go on may still come.
    if ([...search.links].some(({ role }) => search.isOurs(role))) until.time = Date.now() + PATIENCE_MS;
    if (Date.now() > until.time) fail(new Error(search.links.size ? 'The host is on another branch.' : until.reason));
    else {
      const contacts = [...guest.named.values(), ...guest.log?.table.contacts ?? [], ...guest.log?.history.parted ?? []];
      [last ?? [], contacts.flatMap(({ addresses, port, id }) => addresses.map((host) => ({ host, port, id }))), browsed].flat().forEach(visit);
    }
    await pause(REDIAL_MS);
  }
  for (const link of open.values()) if (failure || link !== found) link.connection.abandon();
  if (failure) throw failure;
  return found;
}

async function main() {
  const options = readOptions();
  const identity = makeIdentity();
  const guest = new Guest({ ...options, key: identity.key, report });
  const until = { time: Date.now() + PATIENCE_MS, reason: 'No open table was found.' };
  for (let last = options.address; ;) {
    const before = guest.log;
    const { place, connection, greeting } = await findHost(guest, identity, options, last, until);
    last = place;
    try {
      return await guest.attend(connection, greeting);
    } catch (error) {
      connection.abandon(error);
      if (!(error instanceof Lost)) throw error;
      until.reason = error.message;
    }
    // After a connection that got a welcome, the first try comes at once: a fast table does not wait.
    if (guest.log !== before) until.time = Date.now() + PATIENCE_MS;
    else await sleep(guest.log ? REDIAL_MS : BROWSE_MS);
  }
}

main().catch((error) => {
  console.error(error.message);
  if (error.goodbye?.adjourned) report({ event: 'adjourned' });
  else process.exitCode = 1;
});
