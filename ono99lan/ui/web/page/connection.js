// Keeps the phone at the table: through its own sleep, and through any laptop that still has the table.

import { wait } from "./dom.js";
import { inLanguage, keepIdentity, randomHex, readIdentity, seatFragment, store } from "./identity.js";

/** @import { Identity } from "./identity.js" */
/** @import { Command, Message, NameRequest, Question, Table } from "./types.js" */

const HEARTBEAT_MS = 3000;
// The wait for an answer begins at the first, and grows to the second as tries fail.
const ANSWER_MS = 2000;
const SLOWEST_ANSWER_MS = 7000;
const RETRY_MS = 700;
const RETAKE_MS = 30000;

/**
 * @typedef {object} Listener
 * @property {(table: Table) => void} table
 * @property {(message: Message) => void} message
 * @property {(request: NameRequest) => void} needsName
 * @property {(text: string) => void} notInvited
 * @property {(seconds: number, text: string) => void} lost
 */

/** @param {string} url @param {RequestInit} options @param {number} patience */
async function ask(url, options, patience) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), patience);
  try {
    const response = await fetch(url, { ...options, signal: stop.signal });
    return {
      status: response.status,
      body: response.type === "opaque" || response.status === 204 ? {} : await response.json(),
    };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

export class Connection {
  /** @param {Listener} listener */
  constructor(listener) {
    const { identity, receipt } = readIdentity();
    this.listener = listener;
    this.identity = identity;
    this.receipt = receipt;
    keepIdentity(identity);
    this.tab = randomHex(8);
    /** @type {string[]} */
    this.laptops = [];
    /** @type {string[]} */
    this.muted = [];
    this.patience = ANSWER_MS;
    /** @type {EventSource | null} */
    this.stream = null;
    // Each try has a number, so that one which has been overtaken can tell.
    this.attempt = 0;
    this.received = 0;
    this.isWanted = false;
    this.isAtEntrance = false;
    this.lostAt = 0;
    this.retakenAt = -RETAKE_MS;
    // After a screen lock, a stream looks open and is dead.
    const reopen = () => this.isWanted && !document.hidden && this.connect();
    document.addEventListener("visibilitychange", reopen);
    addEventListener("pageshow", (event) => event.persisted && reopen());
    addEventListener("online", reopen);
    setInterval(() => this.heartbeat(), HEARTBEAT_MS);
  }

  /** @param {string} path @param {object} more */
  post(path, more = {}) {
    const body = JSON.stringify({ secret: this.identity.secret, ...more });
    const headers = { "Content-Type": "application/json" };
    return ask(inLanguage(path), { method: "POST", body, headers }, this.patience);
  }

  /** @param {Partial<Identity>} change */
  become(change) {
    this.identity = { ...this.identity, ...change };
    keepIdentity(this.identity);
  }

  /** @param {Partial<Identity>} change */
  join(change = {}) {
    this.become({ ...change, left: false });
    this.connect();
  }

  get hasBeenIn() {
    return Boolean(this.identity.name) || this.identity.watch;
  }

  stop() {
    this.stream?.close();
    this.stream = null;
    this.isWanted = this.isAtEntrance = false;
    return ++this.attempt;
  }

  async connect() {
    const attempt = this.stop();
    this.isWanted = true;
    const { invitation, name, watch } = this.identity;
    const answer = await this.post("/arrive", {
      invitation,
      name,
      watch,
      receipt: this.receipt,
      tab: this.tab,
    });
    if (attempt !== this.attempt) return;
    if (answer?.status !== 200) {
      await this.lookElsewhere(attempt, answer?.status, answer?.body.text ?? "");
      return;
    }
    // Only one that works is kept, so that last night's page does not replace tonight's.
    store("invitation", invitation);
    if (answer.body.needsName) {
      this.stop();
      this.isAtEntrance = true;
      this.listener.needsName(answer.body);
    } else {
      this.listen(answer.body.ticket);
    }
  }

  /**
   * Find another laptop that has the table. If its own was only slow, as after a sleep, it stays there.
   * @param {boolean} mayBeSlow
   */
  async findLaptop(mayBeSlow) {
    const probe = (/** @type {string} */ link) =>
      ask(link.replace("#", "here/"), { mode: "no-cors" }, this.patience);
    const here = `/here/${this.identity.invitation}`;
    const own = mayBeSlow && this.laptops.length ? ask(here, {}, this.patience) : null;
    const began = performance.now();
    const others = this.laptops.map(async (link) => ((await probe(link)) ? link : Promise.reject()));
    const found = await Promise.any(others).catch(() => null);
    const answer =
      found && (await Promise.race([own, wait(RETRY_MS + performance.now() - began).then(() => null)]));
    return answer && answer.status === 204 ? null : found;
  }

  /** @param {number} attempt @param {number | undefined} status @param {string} text */
  async lookElsewhere(attempt, status, text) {
    const isRefused = status === 403;
    if (!isRefused) this.noteLoss(text);
    const found = await this.findLaptop(!status);
    if (!status) this.patience = Math.min(this.patience * 2, SLOWEST_ANSWER_MS);
    if (attempt !== this.attempt) return;
    if (found) location.replace(found + seatFragment(this.identity, this.receipt, this.muted));
    if (isRefused && !found) {
      // A match that this page was in may be resumed at any time.
      if (this.hasBeenIn) this.retry(HEARTBEAT_MS);
      else this.stop();
      this.listener.notInvited(text);
    } else {
      this.retry(found ? 2 * ANSWER_MS : RETRY_MS);
    }
  }

  noteLoss(text = "") {
    this.lostAt ||= performance.now();
    this.listener.lost((performance.now() - this.lostAt) / 1000, text);
  }

  /** @param {number} milliseconds */
  async retry(milliseconds) {
    const attempt = this.stop();
    this.isWanted = true;
    await wait(milliseconds);
    if (attempt === this.attempt && !document.hidden) this.connect();
  }

  reconnect() {
    // At once, unless that is what has just been tried.
    const pause = this.lostAt ? RETRY_MS : 0;
    this.noteLoss();
    this.retry(pause);
  }

  /** @param {string} ticket */
  listen(ticket) {
    this.received = 0;
    this.stream = new EventSource(inLanguage("/events", { ticket }));
    this.stream.onerror = () => this.reconnect();
    this.stream.onmessage = (event) => {
      this.received = Number(event.lastEventId);
      this.hear(JSON.parse(event.data));
    };
  }

  /** @param {Table | Message} state */
  hear(state) {
    if (state.laptops?.length) this.laptops = state.laptops;
    if (state.kind === "lost") return this.reconnect();
    this.lostAt = 0;
    if (state.kind === "table") {
      const was = this.identity;
      const [name, watch] = [was.name || state.seat !== null ? state.name : "", state.watch];
      if (name !== was.name || watch !== was.watch || was.isAdjourned)
        this.become({ name, watch, isAdjourned: false });
      this.receipt = state.receipt;
      this.muted = state.muted;
      if (state.isLast) this.stop();
      return this.listener.table(state);
    }
    // A laptop that wakes may still think that it has this seat. Taking it back just once ends any tug of war.
    if (state.kind === "replaced" && !document.hidden && performance.now() - this.retakenAt >= RETAKE_MS) {
      this.retakenAt = performance.now();
      return this.reconnect();
    }
    if (state.kind === "adjourned") this.retry(RETRY_MS);
    else if (state.kind !== "waiting") this.stop();
    if (state.kind === "adjourned") this.become({ isAdjourned: true });
    if (state.kind === "left") this.become({ left: true });
    this.listener.message(state);
  }

  async heartbeat() {
    const { stream } = this;
    // The table does not start by itself while somebody is typing their name.
    if (this.isAtEntrance && !document.hidden) this.post("/arrive", { invitation: this.identity.invitation });
    if (!stream) return;
    const began = performance.now();
    const answer = await this.post("/heartbeat", { tab: this.tab });
    if (answer && performance.now() - began < ANSWER_MS / 2) this.patience = ANSWER_MS;
    if (stream !== this.stream) return;
    if (answer?.status !== 200) return this.reconnect();
    if (answer.body.laptops.length) this.laptops = answer.body.laptops;
    await wait(RETRY_MS);
    if (stream === this.stream && this.received < answer.body.sent) this.reconnect();
  }

  /** @param {Command} command @returns {Promise<Question | undefined>} */
  async send(command) {
    const { stream } = this;
    const answer = await this.post("/command", command);
    if (!answer && stream && stream === this.stream) this.reconnect();
    return answer?.body.question;
  }
}
