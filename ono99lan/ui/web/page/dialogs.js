// The one dialog, and all that it shows: a question, the menu, chat, the players, the log, the rules, the review.

import { cuesAreOn, switchCues } from "./cues.js";
import { button, byId, icon, ignoreTapsForAMoment, make, setText } from "./dom.js";
import { language } from "./identity.js";
import { resultRows } from "./players.js";
import { reviewParts } from "./review.js";

/** @import { Command, Question, Section, Table, Wording } from "./types.js" */

/** @param {string} label */
function scroller(label) {
  const element = make("section", "scroller");
  element.tabIndex = 0;
  element.setAttribute("aria-label", label);
  return element;
}

export class Dialogs {
  /**
   * @param {Wording} wording
   * @param {(command: Command) => void} send
   * @param {() => Promise<Section[]>} rules
   * @param {(code: string) => void} switchLanguage
   */
  constructor(wording, send, rules, switchLanguage) {
    this.switchLanguage = switchLanguage;
    this.wording = wording;
    this.words = wording.words;
    this.send = send;
    this.rules = rules;
    this.element = /** @type {HTMLDialogElement} */ (byId("dialog"));
    /** @type {Table | null} */
    this.table = null;
    /** @type {(table: Table) => void} */
    this.update = () => {};
    byId("dialog-close").addEventListener("click", () => this.close());
    byId("open-menu").addEventListener("click", () => this.openMenu());
    byId("open-chat").addEventListener("click", () => this.openChat());
    this.element.addEventListener("click", (event) => {
      if (event.target === this.element && !this.element.classList.contains("new")) this.close();
    });
  }

  get isOpen() {
    return this.element.open;
  }

  /** @param {Table} table */
  show(table) {
    this.table = table;
    this.element.classList.toggle("your-turn", table.tone === "turn");
    if (this.isOpen) this.update(table);
  }

  close() {
    if (this.isOpen) ignoreTapsForAMoment(byId("table"));
    this.element.close();
  }

  /** @param {string} title @param {HTMLElement[]} body @param {(table: Table) => void} update */
  open(title, body, update = () => {}) {
    setText("dialog-title", title);
    byId("dialog-body").replaceChildren(...body);
    this.update = update;
    ignoreTapsForAMoment(this.element);
    if (!this.isOpen) this.element.showModal();
    byId("dialog-close").focus();
    if (this.table) update(this.table);
  }

  /** @param {Question} question @param {Command} command */
  ask(question, command) {
    const no = button(question.no, () => this.close(), true);
    const yes = button(question.yes, () => {
      this.close();
      this.send({ ...command, sure: true });
    });
    // The menu's Leave was on the right, where another tap may yet land.
    const answers = command.do === "leave" ? [yes, no] : [no, yes];
    const body = [make("p", "", question.text), make("div", "buttons", ...answers)];
    this.open(question.title, body, (table) => command.turn && command.turn !== table.turn && this.close());
    no.focus();
  }

  openMenu() {
    const { words } = this;
    const box = make("input", "");
    box.type = "checkbox";
    box.setAttribute("role", "switch");
    box.checked = cuesAreOn();
    box.addEventListener("change", () => switchCues(box.checked));
    const items = [
      button(words.rules, () => this.openRules()),
      button(words.players, () => this.openPlayers()),
      button(words.log, () => this.openLog()),
      button(words.leave, () => this.send({ do: "leave" })),
    ];
    const sound = make("label", "row", make("span", "", words.sound), box);
    const offers = (this.table?.menu ?? []).map(({ label, command }) =>
      button(label, () => {
        this.close();
        this.send(command);
      }),
    );
    const { table } = this;
    if (table?.ending && table.results) {
      const body = [make("p", "", table.results.why), make("ol", "", ...resultRows(table))];
      const title = table.ending.lastHand;
      offers.push(button(title, () => this.open(title, body)));
    }
    const more = offers.length ? [make("div", "buttons", ...offers)] : [];
    this.open(words.menu, [...more, make("div", "buttons menu", ...items), sound, this.languageRow()]);
  }

  languageRow() {
    const { words, wording } = this;
    const choices = [["", words.browserLanguage], ...Object.entries(wording.languages)];
    const list = make(
      "select",
      "",
      ...choices.map(([code, name]) => new Option(name, code, false, code === language)),
    );
    list.addEventListener("change", () => this.switchLanguage(list.value));
    return make("label", "row", icon("globe", "globe"), make("span", "", words.language), list);
  }

  openReview() {
    const review = this.table?.review;
    if (!review) return;
    const list = scroller(review.title);
    list.classList.add("review");
    list.append(...reviewParts(review));
    this.open(review.title, [list], ({ phase }) => phase === "playing" && this.close());
  }

  async openRules() {
    const list = scroller(this.words.rules);
    this.open(this.words.rules, [list]);
    for (const { heading, paragraphs } of await this.rules()) {
      list.append(make("h3", "", heading), ...paragraphs.map((text) => make("p", "", text)));
    }
  }

  openPlayers() {
    const list = scroller(this.words.players);
    let shown = "";
    this.open(this.words.players, [list], ({ people }) => {
      if (JSON.stringify(people) === shown) return;
      shown = JSON.stringify(people);
      const rows = people.map(({ text, buttons }) => {
        const offers = buttons.map(({ label, command }) => button(label, () => this.send(command)));
        return make("div", "row person", make("span", "", text), ...offers);
      });
      const hadFocus = list.contains(document.activeElement);
      list.replaceChildren(...rows);
      ignoreTapsForAMoment(list);
      if (hadFocus) list.focus();
    });
  }

  openLog() {
    const list = scroller(this.words.log);
    this.open(this.words.log, [list], ({ log }) => showLines(list, log));
  }

  openChat() {
    const { words, wording } = this;
    const list = scroller(words.chat);
    const say = (/** @type {string} */ text) => text.trim() && this.send({ do: "say", text });
    const field = make("input", "");
    Object.assign(field, { type: "text", maxLength: wording.chatChars, enterKeyHint: "send" });
    field.setAttribute("aria-label", words.message);
    const form = make("form", "row", field, make("button", "button main", words.send));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      say(field.value);
      field.value = "";
    });
    const phrases = wording.phrases.map(({ label, text }) =>
      button(label, () => {
        say(text);
        this.close();
      }),
    );
    this.open(words.chat, [list, make("div", "buttons phrases", ...phrases), form], ({ log }) => {
      byId("open-chat").classList.remove("unread");
      showLines(
        list,
        log.filter((line) => line.chat),
      );
    });
  }
}

/** @param {HTMLElement} list @param {Table["log"]} lines */
function showLines(list, lines) {
  const isAtEnd = list.scrollTop + list.clientHeight >= list.scrollHeight - 8;
  list.replaceChildren(...lines.map(({ text, chat }) => make("p", chat ? "said" : "", text)));
  if (isAtEnd) list.scrollTop = list.scrollHeight;
}
