// Types, ranges and defaults come from the specification's own schema, so that there is no second copy to drift.
import { readFileSync } from 'node:fs';

const defs = JSON.parse(readFileSync(new URL('../../protocol/v1/schema.json', import.meta.url))).$defs;
const resolve = (node) => (node.$ref ? defs[node.$ref.split('/').pop()] : node);
const byType = (union) => new Map(union.oneOf.map(resolve).map((node) => [node.properties.type.enum[0], node]));
const unions = { message: byType(defs.message), event: byType(defs.event) };
// A base64 length covers three byte lengths, so the exact ones are taken from framing.md.
const BYTES = { 24: 16, 44: 32, 88: 64 };
const ODD_BYTES = { pake: 33, y: 33 };

/** The other side broke the protocol. `code` is the one to say goodbye with. */
export class ProtocolError extends Error {
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

export const isMap = (value) => Object.getPrototypeOf(value ?? 0) === Object.prototype;

function conform(value, schema, key) {
  const node = resolve(schema);
  const need = (ok) => {
    if (!ok) throw new ProtocolError('malformed', `The value of "${key}" is missing or not allowed.`);
    return value;
  };
  // Every anyOf in the schema is "this or nil".
  if (node.anyOf) return value === null ? null : conform(value, node.anyOf[0], key);
  if (node.enum) return need(node.enum.includes(value));
  if (node.contentEncoding) {
    const size = ODD_BYTES[key] ?? BYTES[node.maxLength];
    return Buffer.from(need(value instanceof Uint8Array && (!size || value.length === size)));
  }
  switch (node.type) {
    case 'boolean':
      return need(typeof value === 'boolean');
    case 'integer':
      return need(Number.isInteger(value) && !(value < node.minimum || value > node.maximum || value >= node.exclusiveMaximum));
    case 'string':
      return need(typeof value === 'string' && !([...value].length > node.maxLength) && new RegExp(node.pattern).test(value));
    case 'array':
      return need(Array.isArray(value) && !(value.length > node.maxItems)).map((item) => conform(item, node.items, key));
    default:
      need(isMap(value));
      if (!node.properties) return value;
      return Object.fromEntries(Object.entries(node.properties)
        .filter(([name, inner]) => Object.hasOwn(value, name) || 'default' in inner || node.required.includes(name))
        .map(([name, inner]) => [name, conform(Object.hasOwn(value, name) ? value[name] : inner.default, inner, name)]));
  }
}

/** A checked copy of a record, with defaults filled in and unknown keys left out. */
export const record = (name, value) => conform(value, defs[name], name);

/** The same for a 'message' or an 'event'. Null for an unknown one that may be passed over. */
export function tagged(union, value) {
  if (typeof value.type !== 'string') throw new ProtocolError('malformed', `A ${union} has no type.`);
  const node = unions[union].get(value.type);
  if (node) return conform(value, node, value.type);
  if (value.required === true) throw new ProtocolError('unsupported', `The table needs a ${union} that this client does not know.`);
  return null;
}
