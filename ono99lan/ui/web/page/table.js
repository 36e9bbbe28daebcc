// Draws the table from each view that comes, and moves whatever changed since the last.

import { face, flyFrom, pulse } from "./cards.js";
import { cueTurn } from "./cues.js";
import { button, byId, ignoreTapsForAMoment, make, setFittedText, setText } from "./dom.js";
import { showEnding } from "./ending.js";
import { Hand } from "./hand.js";
import { invitationParts } from "./organising.js";
import { showPlayers, showResults } from "./players.js";

/** @import { Dialogs } from "./dialogs.js" */
/** @import { Command, Table } from "./types.js" */

// The card that ended a hand is seen for this long before the results cover it.
const LAST_CARD_MS = 1200;
const SPOKEN_LINES = 10;

export class TableScreen {
  /**
   * @param {Record<string, string>} words
   * @param {(command: Command) => void} send
   * @param {Dialogs} dialogs
   */
  constructor(words, send, dialogs) {
    this.dialogs = dialogs;
    this.words = words;
    this.send = send;
    this.hand = new Hand(
      (card) => send({ do: "PlayCard", arguments: { move: card, turn: this.table?.turn } }),
      () => this.showNews(),
    );
    /** @type {Table | null} */
    this.table = null;
    this.isStale = false;
    this.isLingering = false;
    this.offered = "";
    this.clockTimer = 0;
    byId("pile").addEventListener("click", () => send({ do: "DrawCard" }));
  }

  /** @param {Table} table */
  show(table) {
    const before = this.table;
    const hasMoved = before?.deal === table.deal && before.move < table.move;
    this.table = table;
    this.isStale = false;
    if (before?.phase === "playing" && before.deal === table.deal && table.results) this.linger();
    const root = byId("table");
    root.dataset.phase = table.phase;
    root.dataset.move = String(table.move);
    root.classList.remove("stale");
    root.classList.toggle("watching", table.seat === null);
    root.style.setProperty("--direction", String(table.direction));
    setText("title", table.title);
    setText("subtitle", table.subtitle);
    setText("summary", table.summary);
    this.showBanner(table.banner, table.tone, table.seconds);
    if (table.watch && table.phase === "lobby" && (before?.phase !== "lobby" || !before.watch))
      this.showCode();
    root.classList.toggle("onlooker", table.watch);
    showPlayers(table);
    this.showMiddle(table, before);
    this.showRest(table);
    this.hand.show(table, hasMoved && before.ownMoves !== table.ownMoves, before !== null);
    this.speak(table, before);
    if (hasMoved) this.showMove(table);
    if (table.tone === "turn" && (before?.tone !== "turn" || table.rings > before.rings))
      pulse(byId("banner"));
    if (before && table.rings > before.rings) cueTurn();
  }

  /** For a television, where the room can scan it. */
  async showCode() {
    const invitation = await this.dialogs.askFor("/invitation");
    if (invitation) byId("lobby-code").replaceChildren(...invitationParts(invitation, this.words));
  }

  /** @param {string} text */
  showStale(text) {
    this.isStale = true;
    byId("table").classList.add("stale");
    this.showBanner(this.words.reconnecting, "alarm", null);
    setFittedText("news", text);
  }

  /** @param {string} text @param {string} tone @param {number | null} seconds */
  showBanner(text, tone, seconds) {
    byId("table").dataset.tone = tone;
    byId("clock").hidden = seconds === null;
    setFittedText("banner-text", text, byId("banner"));
    clearInterval(this.clockTimer);
    if (seconds === null) return;
    const end = performance.now() + seconds * 1000;
    const tick = () => setText("clock", String(Math.max(Math.round((end - performance.now()) / 1000), 0)));
    this.clockTimer = setInterval(tick, 1000);
    tick();
  }

  /** @param {Table} table @param {Table | null} before */
  showMiddle(table, before) {
    const level = Math.min(Math.max(table.total / table.limit, 0), 1);
    byId("gauge").dataset.mood = table.mood;
    byId("gauge-level").style.strokeDasharray = `${level * 100} 200`;
    setText("total", String(table.total));
    setText("room", table.room);
    setText("way-name", table.way);
    setText("owed", table.owed);
    const [discard, pile] = [byId("discard"), byId("pile")];
    discard.setAttribute("aria-label", `${this.words.discard} ${table.discard?.name ?? ""}`);
    pile.setAttribute("aria-label", `${this.words.drawPile} ${table.pile}`);
    pile.toggleAttribute("disabled", !table.buttons.some((each) => each.command.do === "DrawCard"));
    if (table.move !== before?.move || table.discard?.card !== before.discard?.card || !discard.firstChild) {
      discard.replaceChildren(table.discard ? face(table.discard) : make("span", "card gap"));
    }
  }

  /** @param {Table} table */
  showMove(table) {
    const plate = byId("players").children[table.mover ?? 0].getBoundingClientRect();
    const card = byId("discard").firstElementChild;
    if (card) flyFrom(card, (table.mover === table.seat && this.hand.playedFrom) || plate);
    pulse(byId("total"));
  }

  linger() {
    this.isLingering = true;
    setTimeout(() => {
      this.isLingering = false;
      if (this.table) this.showRest(this.table);
    }, LAST_CARD_MS);
  }

  /** @param {Table} table */
  showRest(table) {
    showResults(table, !this.isLingering && !table.ending);
    showEnding(table, !this.isLingering);
    const offers = this.isLingering && table.results ? [] : table.buttons;
    const review = this.isLingering ? undefined : table.review?.title;
    const { dialogs } = this;
    const isLobby = table.phase === "lobby";
    // Buttons that stay are not made anew, or one would lose its focus, or a tap that had begun.
    if (JSON.stringify([offers, review, isLobby]) !== this.offered) {
      this.offered = JSON.stringify([offers, review, isLobby]);
      const buttons = offers.map((offer) => button(offer.label, () => dialogs.press(offer), offer.isMain));
      if (isLobby) buttons.push(button(this.words.players, () => dialogs.openPlayers()));
      if (review)
        buttons.splice(
          isLobby ? buttons.length : 0,
          0,
          button(review, () => dialogs.openReview()),
        );
      byId("offers").replaceChildren(...buttons);
      ignoreTapsForAMoment(byId("offers"));
    }
    this.showNews();
  }

  showNews() {
    const { table } = this;
    if (!table || this.isStale) return;
    const news = table.news?.text;
    const again = this.hand.chosen && table.tone === "turn" ? this.words.tapAgain : "";
    byId("news").classList.toggle("fresh", Boolean(news));
    const latest = table.results || table.ending ? "" : (table.log.at(-1)?.text ?? "");
    // Two buttons in the middle of a hand leave no room for what can wait.
    const isCrowded = table.phase === "playing" && table.buttons.length > 1;
    setFittedText("news", news || again || (isCrowded ? "" : table.advice || latest));
  }

  /**
   * For a screen reader, which hears each new line of the log and any news.
   * @param {Table} table @param {Table | null} before
   */
  speak(table, before) {
    if (!before) return;
    const lines = table.log.filter((line) => line.id > (before.log.at(-1)?.id ?? 0));
    const texts = new Set(lines.map((line) => line.text));
    if (table.news && table.news.id !== before.news?.id) texts.add(table.news.text);
    const spoken = byId("spoken");
    spoken.append(...Array.from(texts, (text) => make("p", "", text)));
    while (spoken.children.length > SPOKEN_LINES) spoken.firstElementChild?.remove();
    if (lines.some((line) => line.tone === "chat")) byId("open-chat").classList.add("unread");
  }
}
