// Ed25519 keys, and the bytes that are signed: handshake.md.
import crypto from 'node:crypto';
import { ProtocolError } from './schema.js';

// Node takes no raw secret key, but PKCS #8 is only a fixed prefix before it.
const PKCS8 = Buffer.from('302e020100300506032b657004220420', 'hex');

export const join = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
export const sha256 = (...parts) => crypto.createHash('sha256').update(join(...parts)).digest();
const signed = (purpose, tableId, body) => join(`ono99lan/1 ${purpose}\0`, tableId, body);

export function makeIdentity(secret = crypto.randomBytes(32)) {
  const privateKey = crypto.createPrivateKey({ key: join(PKCS8, secret), format: 'der', type: 'pkcs8' });
  return {
    key: Buffer.from(privateKey.export({ format: 'jwk' }).x, 'base64url'),
    sign: (purpose, tableId, body) => crypto.sign(null, signed(purpose, tableId, body), privateKey),
  };
}

export function verify(key, purpose, tableId, { body, signature }) {
  const jwk = { key: { kty: 'OKP', crv: 'Ed25519', x: key.toString('base64url') }, format: 'jwk' };
  if (!crypto.verify(null, signed(purpose, tableId, body), jwk, signature)) {
    throw new ProtocolError('bad_signature', `The ${purpose} signature is wrong.`);
  }
}
