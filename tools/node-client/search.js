// A guest with no host, on its links to every listener at once: succession.md and splits.md.
import { isFormer, knows } from './events.js';
import { ending } from './handshake.js';
import { ProtocolError } from './schema.js';
import { branchOf, mayGoOver, ownLine } from './splits.js';
import { Lost } from './wire.js';

const LOYALTY_MS = 3700;
const STEADY_MS = 1500;
const MOVING_MS = 12000;

/** A link is `{connection, greeting, role}`. The guest is no voter: it takes part so that the winner has its entries and its receipt. */
export class Search {
  links = new Set();

  constructor(guest, now = () => performance.now()) {
    Object.assign(this, { guest, now, began: now() });
  }

  /** Whether a listener may speak for the table: handshake.md, "Signatures". */
  trusts({ table, key }) {
    const { log, named } = this.guest;
    if (!log) return true;
    const parted = [...log.table.contacts, ...log.history.parted].some((contact) => contact.key.equals(key)) && !log.table.removed.some((r) => r.key.equals(key));
    return table.id.equals(log.tableId) && (knows(log.table, key) || parted || named.has(key.toString('hex')));
  }

  /** Whether an error ends the guest, and not just one link: errors.md, "Goodbyes". */
  isFinal({ greeting, role }, error) {
    const { log } = this.guest;
    if (error instanceof Lost || error instanceof ProtocolError) return false;
    if (!log || !error.goodbye) return true;
    if (role) return role.role === 'host' && this.isOurs(role) && role.term >= log.term;
    return Boolean(greeting?.hosting) && this.isOurs({ branches: [error.goodbye.branch] });
  }

  isOurs(role) {
    return !this.guest.log || branchOf(role) === branchOf(this.guest.log.table);
  }

  /** Stays on a link until its listener is a host to sit with. Throws if the link ends first. */
  async wait(link) {
    const { connection } = link;
    connection.deadline = Infinity;
    this.links.add(link);
    try {
      this.#hear(link, { type: 'role', ...link.role });
      while (!this.#maySit(link)) this.#hear(link, await connection.receive());
    } finally {
      clearTimeout(link.timer);
      this.links.delete(link);
    }
  }

  /** The branch that our host went over to, for as long as we look for that one alone. */
  get #heading() {
    return this.now() < this.began + MOVING_MS ? this.guest.heading : null;
  }

  #hear(link, message) {
    const { guest } = this;
    const { type } = message;
    if (type === 'role') {
      if (!guest.heeds(message)) throw new Lost('The listener is too many terms ahead.');
      if (message.host && (!guest.log || knows(guest.log.table, link.greeting.key))) guest.learn(message.host, link.greeting.table.id);
      if (!guest.log && message.role !== 'host') throw new Lost('The table has no host that answers.');
      if (branchOf(message) !== branchOf(link.role)) link.line = null;
      link.role = message;
    } else if (type === 'ping') link.connection.send('pong', { token: message.token, n: 0 });
    else if (type === 'line') link.line = branchOf(message) === branchOf(link.role) ? message : link.line;
    else if (type === 'canvass') this.#vote(link, message);
    else if (type === 'elected') this.#show(link, message);
    else if (!['turn_around', 'phone_page'].includes(type)) throw ending(message);

    const supports = this.#mayStand(link);
    if (supports && !link.supported) this.#support(link);
    link.supported = supports;
  }

  #mayStand({ role, greeting }) {
    const { seat, log } = this.guest;
    return role.role === 'lost' && this.isOurs(role) && seat >= 0 && this.#heading === null && !isFormer(log.table, greeting.key);
  }

  #support({ connection }) {
    connection.send('support', { promised: this.guest.promised, term: this.guest.log.term });
  }

  #vote(link, canvass) {
    const { guest } = this;
    const { new_term, term, n } = canvass;
    const { key } = link.greeting;
    clearTimeout(link.timer);
    if (!this.#mayStand(link) || !guest.heeds({ term: new_term })) return;
    const loyal = key.equals(guest.log.table.host) ? 0 : guest.pinged + LOYALTY_MS - this.now();
    if (new_term <= guest.promised || term < guest.log.term) this.#support(link);
    else if (loyal > 0) link.timer = setTimeout(() => this.#vote(link, canvass), loyal);
    else {
      guest.votes.push({ key, term: new_term, branch: branchOf(guest.log.table) });
      const lacking = term === guest.log.term ? guest.log.entries.filter((entry) => entry.n > n) : [];
      for (const { body, signature } of lacking) link.connection.send('entry', { body, signature });
      link.connection.send('vote', { new_term });
    }
  }

  #show(link, { new_term }) {
    if (!this.#mayStand(link) || new_term <= this.guest.log.term) return;
    const vote = this.guest.votes.at(-1);
    if (vote?.term === new_term && vote.key.equals(link.greeting.key)) this.elected = vote;
    link.connection.send('cards', { new_term, receipt: this.guest.receipt?.signed ?? null });
  }

  #maySit(link) {
    const { guest, elected } = this;
    const { role, greeting } = link;
    const hosts = role.role === 'host' && role.term >= guest.followed(branchOf(role));
    if (hosts && this.#heading !== null) return branchOf(role) === this.#heading;
    if (hosts && (this.isOurs(role) || (elected?.key.equals(greeting.key) && elected.term === role.term))) return true;
    link.since = hosts && link.line?.summary && this.#prefers(link) ? link.since ?? this.now() : null;
    return link.since !== null && this.now() >= link.since + STEADY_MS;
  }

  #prefers(link) {
    const { log, key } = this.guest;
    const links = [...this.links];
    const own = ownLine(log, [key, ...links.filter(({ role }) => role.role === 'lost' && this.isOurs(role)).map(({ greeting }) => greeting.key)]);
    const rivals = links.filter(({ role, line }) => role.role === 'host' && !this.isOurs(role) && line?.summary);
    return mayGoOver(log, own, link.line, [own, ...rivals.map(({ line }) => line)]);
  }
}
