// The caller's side of handshake.md, for open tables.
import { randomBytes } from 'node:crypto';
import { join, sha256, verify } from './keys.js';
import { ProtocolError } from './schema.js';
import { FRAME_BYTES, Lost, clean } from './wire.js';

const FINAL = ['version', 'unknown_rule', 'wrong_code', 'full', 'removed', 'replaced', 'closed'];
const PASSING = ['malformed', 'too_big', 'unexpected', 'unsupported', 'too_fast', 'too_slow', 'busy', 'bad_signature', 'not_hosting',
  'slow_down', 'no_room_to_watch'];

/** The error for a message that ends the connection: a goodbye, or one out of its place. */
export function ending(message) {
  if (message.type !== 'goodbye') return new ProtocolError('unexpected', `The message "${message.type}" came out of its place.`);
  if (![...FINAL, ...PASSING].includes(message.code)) console.error(clean(message.text));
  const final = FINAL.includes(message.code);
  return Object.assign(new (final ? Error : Lost)(clean(message.text)), { goodbye: message });
}

async function expect(connection, type) {
  const message = await connection.receive();
  if (message.type !== type) throw ending(message);
  return message;
}

/** Gives `link` its `greeting` and `role`, each once it has passed. `trusts(greeting)` says whether the listener may speak for the wanted table. */
export async function shakeHands(link, identity, trusts) {
  const { connection } = link;
  const nonce = randomBytes(32);
  connection.send('hello', { versions: [1], nonce });
  const greeting = await expect(connection, 'greeting');
  const { id, locked } = greeting.table;
  const transcript = join(nonce, greeting.nonce, sha256(connection.socket.getPeerCertificate()?.raw ?? ''));
  if (greeting.version !== 1) throw new ProtocolError('version', 'The host chose a version that was not offered.');
  verify(greeting.key, 'listener', id, { body: transcript, signature: greeting.signature });
  if (!trusts(greeting)) throw new Lost('The listener does not belong to the wanted table.');
  link.greeting = greeting;
  if (locked) throw new Error('The table is private, and this client joins only open ones.');
  connection.send('identify', { key: identity.key, signature: identity.sign('caller', id, transcript) });
  link.role = await expect(connection, 'role');
  connection.limit = FRAME_BYTES;
}
