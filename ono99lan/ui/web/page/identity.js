// Who this phone is. Storage stays with one laptop's address, so a fragment carries it all to another.

const KEY = "ono99lan/1";

/**
 * @typedef {object} Identity
 * @property {string} invitation
 * @property {string} secret
 * @property {string} name The one that was asked for. A watcher may have none.
 * @property {boolean} watch
 * @property {boolean} left
 * @property {boolean} [isAdjourned]
 */

/** @param {number} bytes */
export function randomHex(bytes) {
  const random = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(random, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string} key */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`${KEY}/${key}`) ?? "null");
  } catch {
    return null; // Some browsers forbid storage.
  }
}

/** @param {string} key @param {unknown} value */
export function store(key, value) {
  try {
    localStorage.setItem(`${KEY}/${key}`, JSON.stringify(value));
  } catch {
    // After a reload, its player gets the seat back by name.
  }
}

const arrivedWith = new URLSearchParams(location.hash.slice(1));

// With no `language`, the laptop goes by the browser's own. One that has not `played` is offered the lesson.
export const settings = {
  language: arrivedWith.get("language") ?? recall("language") ?? "",
  sound: (arrivedWith.get("sound") ?? String(recall("sound"))) !== "false",
  played: (arrivedWith.get("played") ?? String(recall("played"))) === "true",
};

/** @param {Partial<typeof settings>} change */
export function changeSettings(change) {
  for (const [key, value] of Object.entries(Object.assign(settings, change))) store(key, value);
}

/** Those who were muted on the laptop that this phone has come from. */
export const mutedBefore = arrivedWith.getAll("muted");

/** @param {string} path @param {Record<string, string>} query */
export function inLanguage(path, query = {}) {
  const { language } = settings;
  const asked = String(new URLSearchParams(language ? { ...query, language } : query));
  return asked ? `${path}?${asked}` : path;
}

/**
 * It may be pasted with the whole link around it.
 * @param {string} typed
 */
export function plainInvitation(typed) {
  return typed
    .normalize("NFKC")
    .replace(/^.*#|&.*$/g, "")
    .toLowerCase()
    .replace(/[^a-z0-9]/g, "")
    .slice(0, 32);
}

/** @returns {{identity: Identity, receipt: object | null}} */
export function readIdentity() {
  const fragment = new URLSearchParams(`invitation=${location.hash.slice(1)}`);
  const invitation = plainInvitation(fragment.get("invitation") ?? "") || recall("invitation") || "";
  const secret = fragment.get("secret") ?? "";
  const [body, signature] = (fragment.get("receipt") ?? "").split(".");
  const receipt = signature ? { body, signature } : null;
  const known = identityAt(invitation);
  if (/^[0-9a-f]{64}$/.test(secret)) {
    const [name, watch] = [(fragment.get("name") ?? "").slice(0, 100), fragment.has("watch")];
    return {
      identity: { invitation, secret, name, watch, left: known.secret === secret && known.left },
      receipt,
    };
  }
  return { identity: known, receipt };
}

/**
 * There is one for each table, so that a game in between does not lose the seat in a match that was put away.
 * @param {string} invitation @returns {Identity}
 */
export function identityAt(invitation) {
  return (
    recall(`seat/${invitation}`) ?? { invitation, secret: randomHex(32), name: "", watch: false, left: false }
  );
}

/**
 * What follows the invitation in a link.
 * @param {Identity} identity @param {object | null} receipt @param {string[]} muted
 */
export function seatFragment({ secret, name, watch }, receipt, muted) {
  const fragment = new URLSearchParams({ secret, name });
  if (watch) fragment.set("watch", "");
  for (const [key, value] of Object.entries(settings)) fragment.set(key, String(value));
  for (const each of muted) fragment.append("muted", each);
  if (receipt) fragment.set("receipt", Object.values(receipt).join("."));
  return `&${fragment}`;
}

/**
 * The address is left as a bare invitation, which can be passed on.
 * @param {Identity} identity
 */
export function keepIdentity(identity) {
  store(`seat/${identity.invitation}`, identity);
  changeSettings({});
  history.replaceState(history.state, "", `#${identity.invitation}`);
}
