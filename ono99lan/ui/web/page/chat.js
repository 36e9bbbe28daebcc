// The chat: its dialog, its quick reactions, its dot, and the bubbles at the speakers' seats.
import { byId, ignoreTapsForAMoment, make, scroller, showAtEnd } from "./dom.js";
import { popUp } from "./motion.js";

/** @import { Dialogs } from "./dialogs.js" */
/** @import { ChatLine, Table } from "./types.js" */

const BUBBLE_MS = 5000;

export class Chat {
  /** @param {Dialogs} dialogs */
  constructor(dialogs) {
    this.dialogs = dialogs;
    const { words, wording } = dialogs;
    // They outlast the dialog, and so does what has been typed.
    this.list = scroller(words.chat);
    this.field = Object.assign(make("input", ""), { type: "text", maxLength: wording.chatChars });
    this.field.enterKeyHint = "send";
    this.field.setAttribute("aria-label", words.message);
    /** @type {Map<string, HTMLElement>} */
    this.bubbles = new Map();
    byId("open-chat").addEventListener("click", () => this.open());
    byId("reactions").append(...this.phrases(() => ignoreTapsForAMoment(byId("reactions"))));
  }

  /** @param {string} text */
  say(text) {
    if (text.trim()) this.dialogs.send({ do: "SendChat", arguments: { text } });
  }

  /** @param {() => void} then */
  phrases(then) {
    return this.dialogs.wording.phrases.map(({ label, text, sign }) => {
      const picture = make("span", "sign", sign);
      picture.setAttribute("aria-hidden", "true");
      const element = make("button", "button", picture, make("span", "fit", label));
      element.addEventListener("click", () => {
        this.say(text);
        then();
      });
      return element;
    });
  }

  open() {
    const { dialogs, field, list } = this;
    const form = make("form", "row", field, make("button", "button main", dialogs.words.send));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.say(field.value);
      field.value = "";
    });
    const phrases = make("div", "phrases", ...this.phrases(() => dialogs.close()));
    list.replaceChildren();
    dialogs.open(dialogs.words.chat, [list, phrases, form], ({ chat }) => {
      byId("open-chat").classList.remove("unread");
      const said = (/** @type {ChatLine} */ { name, words, own }) =>
        make("p", own ? "said own" : "said", make("b", "", make("bdi", "", name)), make("bdi", "", words));
      showAtEnd(list, chat.map(said));
    });
  }

  /** @param {Table} table @param {Table | null} before */
  hear(table, before) {
    const isNew = (/** @type {ChatLine} */ line) =>
      before?.chat.every(({ id, words }) => id !== line.id || words !== line.words);
    for (const line of table.chat.filter(isNew)) {
      if (!line.own) byId("open-chat").classList.add("unread");
      this.blowBubble(line, table);
    }
  }

  /** A watcher has no seat, so theirs is in the bar, with their name. @param {ChatLine} line @param {Table} table */
  blowBubble({ name, words }, table) {
    const isSeated = table.players.some((each) => each.name === name);
    const sign = this.dialogs.wording.phrases.find((each) => each.label === words)?.sign;
    const said = make(
      "span",
      "",
      ...(isSeated ? [] : [make("b", "", make("bdi", "", name)), " "]),
      make("bdi", "", words),
    );
    const bubble = make("span", "bubble", ...(sign ? [make("span", "sign", sign)] : []), said);
    const place = isSeated ? name : "";
    bubble.setAttribute("aria-hidden", "true");
    this.bubbles.get(place)?.remove();
    this.bubbles.set(place, bubble);
    popUp(bubble);
    setTimeout(() => {
      bubble.remove();
      if (this.bubbles.get(place) === bubble) this.bubbles.delete(place);
    }, BUBBLE_MS);
  }

  /** Put each at its speaker's place, in whichever list of the players is on show. @param {Table} table */
  placeBubbles(table) {
    const list = ["ending", "results", "players"].map(byId).find((each) => !each.hidden);
    for (const [name, bubble] of this.bubbles) {
      const seat = table.players.findIndex((each) => each.name === name);
      const place = name ? list?.querySelector(`[data-seat="${seat}"]`) : byId("bar");
      if (bubble.parentElement !== place) place?.append(bubble);
    }
  }
}
