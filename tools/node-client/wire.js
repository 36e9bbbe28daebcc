// TLS, frames and msgpack: framing.md.
import tls from 'node:tls';
import { decode, encode } from '@msgpack/msgpack';
import { ProtocolError, isMap, tagged } from './schema.js';

export const HANDSHAKE_FRAME_BYTES = 2048;
export const FRAME_BYTES = 65536;
const NESTING = 16;
const HANDSHAKE_MS = 5000;
const SILENCE_MS = 4000;
const LINGER_MS = 1000;

/** The connection ended in a way that allows dialling again. `code`, if any, is the one to say goodbye with. */
export class Lost extends Error {
  constructor(message, code) {
    super(message);
    this.code = code;
  }
}

export const clean = (text) => text.replace(/(?![\u200c\u200d])[\p{Cc}\p{Cf}\p{Cs}]/gu, '');

function isPlain(value, depth) {
  if (Array.isArray(value) || isMap(value)) return depth <= NESTING && Object.values(value).every((item) => isPlain(item, depth + 1));
  // Any other object is what the library makes of an extension type.
  return value === null || typeof value !== 'object' || value instanceof Uint8Array;
}

function stringKey(key) {
  if (typeof key !== 'string') throw new TypeError('not a string');
  return key;
}

// The library refuses the key `__proto__`, which must be ignored like any other unknown one.
const keyDecoder = {
  canBeCached: () => true,
  decode: (bytes, start, length) => Buffer.from(bytes.subarray(start, start + length)).toString().replace(/^__proto__$/, ''),
};

/** One msgpack map: a frame's payload or a signed body. */
export function unpack(bytes) {
  let value;
  try {
    value = decode(bytes, { maxArrayLength: 256, maxMapLength: 64, mapKeyConverter: stringKey, keyDecoder });
  } catch {
    value = null;
  }
  if (!isMap(value) || !isPlain(value, 1)) throw new ProtocolError('malformed', 'A payload is not one msgpack map within the limits.');
  return value;
}

/** The first frame in `buffer` and what follows it, or null if it is not all there yet. */
export function readFrame(buffer, limit) {
  if (buffer.length < 4) return null;
  const end = 4 + buffer.readUInt32BE();
  if (end - 4 > limit) throw new ProtocolError('too_big', 'A frame is over the size limit.');
  if (buffer.length < end) return null;
  return { message: tagged('message', unpack(buffer.subarray(4, end))), rest: buffer.subarray(end) };
}

export class Connection {
  limit = HANDSHAKE_FRAME_BYTES;
  deadline = performance.now() + HANDSHAKE_MS;
  #buffer = Buffer.alloc(0);
  #wake = () => {};

  constructor({ host, port }) {
    // The certificate is self-signed; the handshake signs its hash instead.
    this.socket = tls.connect({ host, port, minVersion: 'TLSv1.3', rejectUnauthorized: false }).setNoDelay();
    this.socket.on('data', (chunk) => {
      this.#buffer = Buffer.concat([this.#buffer, chunk]);
      this.#wake();
    });
    this.socket.on('error', () => {}); // 'close' follows.
    this.socket.on('close', () => this.#wake());
  }

  send(type, fields) {
    const payload = encode({ type, ...fields });
    const length = Buffer.alloc(4);
    length.writeUInt32BE(payload.length);
    if (this.socket.writable) this.socket.write(Buffer.concat([length, payload]));
  }

  /** The next known message. Frames are cut only on demand, since the limit changes between two of them. */
  async receive() {
    for (let heard = performance.now(); ;) {
      const frame = readFrame(this.#buffer, this.limit);
      const left = Math.min(heard + SILENCE_MS, this.deadline) - performance.now();
      if (frame) {
        this.#buffer = frame.rest;
        if (frame.message) return frame.message;
        heard = performance.now();
      } else if (this.socket.destroyed) throw new Lost('The connection to the host failed.');
      else if (left <= 0) throw new Lost('The host took too long to answer.', 'too_slow');
      else {
        const timer = setTimeout(() => this.#wake(), left);
        await new Promise((wake) => { this.#wake = wake; });
        clearTimeout(timer);
      }
    }
  }

  /** Sends a last message, and reads on for a moment so that TCP does not discard it. */
  finish(type, fields) {
    this.send(type, fields);
    this.socket.end();
    setTimeout(() => this.socket.destroy(), LINGER_MS).unref();
  }

  /** Closes because of `error`, telling the other side if it was at fault. */
  abandon(error) {
    if (error instanceof ProtocolError || (error instanceof Lost && error.code)) this.finish('goodbye', { code: error.code, text: error.message });
    else this.socket.destroy();
  }
}
