// Draws the table from each view that comes, and moves whatever changed since the last.

import { face } from "./cards.js";
import { Chat } from "./chat.js";
import { cueTurn, sound } from "./cues.js";
import { button, byId, catchBack, icon, ignoreTapsForAMoment, make, setText } from "./dom.js";
import { showEnding } from "./ending.js";
import { Hand } from "./hand.js";
import { changeSettings, settings } from "./identity.js";
import { flyFrom, pulse, shake, stamp } from "./motion.js";
import { invitationParts } from "./organising.js";
import { showPlayers, showResults } from "./players.js";
import { openChoice, openReview } from "./review.js";
import { showSeries } from "./series.js";
import { fit } from "./size.js";

/** @import { Dialogs } from "./dialogs.js" */
/** @import { Command, Table } from "./types.js" */

// The card that ended a hand is seen for this long before the results cover it.
const LAST_CARD_MS = 1200;
const SPOKEN_LINES = 10;
const DEAL_GAP_MS = 50;

/** @param {string} id @param {string} text */
function setFittedText(id, text) {
  setText(id, text);
  fit(byId(id));
}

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
    this.chat = new Chat(dialogs);
    this.hand = new Hand(
      (card) => send({ do: "PlayCard", arguments: { move: card, turn: this.table?.turn } }),
      () => this.showNews(),
    );
    /** @type {Table | null} */
    this.table = null;
    this.isStale = false;
    this.isLingering = false;
    this.offered = this.shape = "";
    this.clockTimer = 0;
    byId("pile").addEventListener("click", () => send({ do: "DrawCard" }));
    byId("stop-practice").addEventListener("click", () => this.stopPractice());
  }

  stopPractice() {
    if (this.table?.practice) this.send({ do: "Practise", arguments: { what: "nothing" } });
  }

  /** @param {Table} table @param {Table | null} before */
  showPractice({ practice, phase, seat }, before) {
    const was = before?.practice;
    byId("table").dataset.practice = practice?.what ?? "";
    setText("lesson", practice?.what === "lesson" ? practice.note : "");
    if (practice && !was) catchBack();
    if (was && !practice) ignoreTapsForAMoment(byId("table"));
    if (was?.what === "choice" && !practice && phase !== "playing") openChoice(this.dialogs, was.index);
    if (!practice && phase === "playing" && seat !== null && !settings.played)
      changeSettings({ played: true });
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
    root.classList.toggle(
      "sidelined",
      table.phase === "playing" && table.players[table.seat ?? -1]?.out === true,
    );
    root.style.setProperty("--direction", String(table.direction));
    // It holds a name, so it may lose its middle. `fit` writes it.
    byId("title").dataset.name = table.title;
    setText("subtitle", table.subtitle);
    setText("summary", table.summary);
    this.showPractice(table, before);
    this.chat.hear(table, before);
    this.showBanner(table.banner, table.tone, table.seconds);
    if (table.watch && table.phase === "lobby" && (before?.phase !== "lobby" || !before.watch))
      this.showCode();
    root.classList.toggle("onlooker", table.watch);
    showPlayers(table);
    showSeries(table);
    this.showMiddle(table, before);
    this.showRest(table);
    this.hand.show(table, hasMoved && before.ownMoves !== table.ownMoves, before !== null);
    this.speak(table, before);
    if (hasMoved) this.showMove(table, before);
    if (before && before.deal !== table.deal && table.phase === "playing") this.showDeal();
    if (before?.phase === "playing" && before.deal === table.deal && table.results) this.showLoss();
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
    setFittedText("banner-text", text);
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
    setFittedText("room", table.room);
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

  showDeal() {
    const pile = byId("pile").getBoundingClientRect();
    for (const [order, backs] of byId("players").querySelectorAll(".backs").entries())
      flyFrom(backs, pile, order * DEAL_GAP_MS);
    sound("deal");
  }

  showLoss() {
    stamp("O'NO!", "ono");
    shake(byId("felt"));
    sound("over");
  }

  /** @param {Table} table @param {Table} before */
  showMove(table, before) {
    const plate = byId("players").children[table.mover ?? 0].getBoundingClientRect();
    const card = byId("discard").firstElementChild;
    if (card) flyFrom(card, (table.mover === table.seat && this.hand.playedFrom) || plate);
    pulse(byId("total"));
    const onTurn = byId("players").querySelector(".on-turn");
    const owesTwo = onTurn && table.owed;
    const hasReversed = table.direction !== before.direction;
    if (hasReversed) stamp(icon("reverse", ""), "reverse", "spin");
    else if (owesTwo) stamp("×2", "double", onTurn);
    sound(hasReversed ? "reverse" : owesTwo ? "double" : "play");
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
    this.showButtons(table);
    showEnding(table, !this.isLingering);
    this.showNews();
    this.chat.placeBubbles(table);
    // What is left for these depends on all the rest.
    const shape = JSON.stringify([
      byId("table").className,
      table.phase,
      table.title,
      table.subtitle,
      table.summary,
      table.practice,
    ]);
    if (shape !== this.shape || table.ending || table.series) fit(byId("table"));
    this.shape = shape;
  }

  /** @param {Table} table */
  showButtons(table) {
    const { dialogs, words } = this;
    const isLobby = table.phase === "lobby";
    const all = this.isLingering && table.results ? [] : table.buttons;
    // A hint that is on show needs the room of its button.
    const offers = all.filter(({ command }) => !(table.hinted && command.do === "RequestHint"));
    const review = this.isLingering || table.practice ? undefined : table.review?.title;
    const isNewcomer = isLobby && !settings.played && !table.watch;
    // Buttons that stay are not made anew, or one would lose its focus, or a tap that had begun.
    const offered = JSON.stringify([offers, review, isLobby, isNewcomer]);
    if (offered === this.offered) return;
    this.offered = offered;
    const buttons = offers.map((offer) => button(offer.label, () => dialogs.press(offer), offer.isMain));
    if (isLobby) buttons.push(button(words.players, () => dialogs.openPlayers()));
    if (review)
      buttons.splice(
        isLobby ? buttons.length : 0,
        0,
        button(review, () => openReview(dialogs)),
      );
    else if (isNewcomer) buttons.push(button(words.lesson, () => dialogs.openLesson()));
    byId("offers").replaceChildren(...buttons);
    ignoreTapsForAMoment(byId("offers"));
  }

  showNews() {
    const { table } = this;
    if (!table || this.isStale) return;
    // Chat has its bubbles.
    const news = table.news?.tone === "chat" ? null : table.news;
    const again = this.hand.chosen ? this.words.tapAgain : "";
    const note = table.practice?.what === "choice" ? table.practice.note : "";
    const latest =
      table.results || table.ending ? undefined : table.log.filter((line) => line.tone !== "chat").pop();
    // Two buttons in the middle of a hand leave no room for what can wait.
    const isCrowded = table.phase === "playing" && table.buttons.length > 1;
    byId("news").dataset.tone = news?.tone ?? "";
    setFittedText(
      "news",
      news?.text || again || note || (isCrowded ? "" : table.advice || (latest?.text ?? "")),
    );
  }

  /**
   * For a screen reader, which hears each new line of the log and any news.
   * @param {Table} table @param {Table | null} before
   */
  speak(table, before) {
    if (!before || Boolean(before.practice) !== Boolean(table.practice)) return;
    const lines = table.log.filter((line) => line.id > (before.log[before.log.length - 1]?.id ?? 0));
    const texts = new Set(lines.map((line) => line.text));
    if (table.news && table.news.id !== before.news?.id) texts.add(table.news.text);
    const spoken = byId("spoken");
    spoken.append(...Array.from(texts, (text) => make("p", "", text)));
    while (spoken.children.length > SPOKEN_LINES) spoken.firstElementChild?.remove();
  }
}
