// The one dialog, with its questions, the menu, the log and the rules. Other files fill it too.
import {
  button,
  byId,
  catchBack,
  icon,
  ignoreTapsForAMoment,
  make,
  scroller,
  setText,
  showAtEnd,
} from "./dom.js";
import { changeSettings, settings } from "./identity.js";
import { peopleRows } from "./people.js";
import { resultRows } from "./players.js";
import { fit } from "./size.js";

/** @import { Command, Offer, Question, Section, Table, Wording } from "./types.js" */

/**
 * @typedef {object} Actions
 * @property {(command: Command) => void} send
 * @property {(offer: Offer) => void} press Sends an offer's command, or opens its dialog.
 * @property {(path: string, more?: object) => Promise<any>} askFor
 * @property {(code: string) => void} switchLanguage
 */

export class Dialogs {
  /** @param {Wording} wording @param {Actions} actions */
  constructor(wording, { send, press, askFor, switchLanguage }) {
    this.switchLanguage = switchLanguage;
    this.press = press;
    this.wording = wording;
    this.words = wording.words;
    this.send = send;
    this.askFor = askFor;
    this.element = /** @type {HTMLDialogElement} */ (byId("dialog"));
    /** @type {Table | null} */
    this.table = null;
    /** @type {(table: Table) => void} */
    this.update = () => {};
    // The table's own question that was last shown, and what closing it unanswered sends.
    this.asked = "";
    /** @type {Command | null} */
    this.onDecline = null;
    this.element.addEventListener("close", () => this.isOpen || this.closed());
    byId("dialog-close").addEventListener("click", () => this.close());
    byId("open-menu").addEventListener("click", () => this.openMenu());
    // The news that there was when the dialog opened has been seen.
    this.newsSeen = 0;
    this.element.addEventListener("click", (event) => {
      if (event.target === this.element && !this.onDecline && !this.element.classList.contains("new"))
        this.close();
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
    this.putQuestion();
    this.showNews();
  }

  /** The table is hard to read behind a dialog, so its news takes the place of the title for a while. */
  showNews() {
    const news = this.table?.news;
    const isDue = news?.tone === "alarm" || (news && news.tone !== "chat" && news.id !== this.newsSeen);
    this.element.dataset.news = isDue ? news.tone : "";
    setText("dialog-news", isDue ? news.text : "");
    if (this.isOpen) fit(byId("dialog-news"), byId("dialog-title"));
  }

  closed() {
    if (this.onDecline) this.send(this.onDecline);
    this.onDecline = null;
    this.putQuestion();
  }

  /** It waits for the chat or a name to be typed, and takes the place of any other dialog. */
  putQuestion() {
    const question = this.table?.question;
    const asked = question ? JSON.stringify(question) : "";
    const isTyping = this.isOpen && this.element.querySelector("input[type=text]");
    if (asked === this.asked || (question && (isTyping || byId("table").hidden))) return;
    this.asked = asked;
    if (question) this.ask(question);
    else if (this.onDecline) this.withdraw();
  }

  /** Close it with no answer, for its question no longer stands. */
  withdraw() {
    this.onDecline = null;
    this.asked = "";
    this.close();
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
    this.onDecline = null;
    ignoreTapsForAMoment(this.element);
    if (!this.isOpen) this.element.showModal();
    catchBack();
    byId("dialog-close").focus();
    if (this.table) update(this.table);
    this.newsSeen = this.table?.news?.id ?? 0;
    this.showNews();
    fit(byId("dialog-body"));
  }

  /** @param {Offer} offer */
  closingButton(offer) {
    return button(offer.label, () => {
      this.onDecline = null;
      this.close();
      this.press(offer);
    });
  }

  /** @param {Question} question */
  ask(question) {
    const expectsYes = Boolean(question.onDecline) && !question.cautious;
    const no = button(question.decline, () => this.close(), !expectsYes);
    const answers = question.answers.map((answer) => this.closingButton(answer));
    answers[0].classList.toggle("main", expectsYes);
    // The menu's Leave is on the right, where a second tap may land. So its question has the no there.
    const buttons = question.cautious ? [no, ...answers] : [...answers, no];
    const body = [make("p", "", question.text), make("div", "buttons", ...buttons)];
    const turn = question.answers[0].command.arguments?.turn;
    this.open(question.title, body, (table) => turn && String(turn) !== String(table.turn) && this.close());
    this.onDecline = question.onDecline;
    no.focus();
  }

  openMenu() {
    const { words } = this;
    const box = make("input", "");
    box.type = "checkbox";
    box.setAttribute("role", "switch");
    box.checked = settings.sound;
    box.addEventListener("change", () => changeSettings({ sound: box.checked }));
    const items = [
      button(words.rules, () => this.openRules()),
      button(words.players, () => this.openPlayers()),
      button(words.log, () => this.openLog()),
      ...(this.table?.settings ?? []).map((offer) => this.closingButton(offer)),
    ];
    const sound = make("label", "row", make("span", "", words.sound), box);
    const offers = (this.table?.menu ?? []).map((offer) => this.closingButton(offer));
    const { table } = this;
    if (table?.ending && table.results) {
      const title = table.ending.lastHand;
      const lastHand = scroller(title);
      lastHand.append(make("p", "", table.results.why), make("ol", "", ...resultRows(table)));
      offers.push(button(title, () => this.open(title, [lastHand])));
    }
    if (table?.phase === "lobby" || table?.phase === "over")
      offers.push(button(words.lesson, () => this.openLesson()));
    const list = scroller(words.menu);
    list.append(
      make("div", "buttons menu", ...offers),
      make("div", "buttons menu", ...items),
      sound,
      this.languageRow(),
    );
    this.open(words.menu, [list]);
  }

  languageRow() {
    const { words, wording } = this;
    const choices = [["", words.browserLanguage], ...Object.entries(wording.languages)];
    const list = make(
      "select",
      "",
      ...choices.map(([code, name]) => new Option(name, code, false, code === settings.language)),
    );
    list.addEventListener("change", () => this.switchLanguage(list.value));
    return make("label", "row", icon("globe", "globe"), make("span", "", words.language), list);
  }

  async openRules() {
    const list = scroller(this.words.rules);
    this.open(this.words.rules, [list]);
    /** @type {Section[]} */
    const sections = (await this.askFor("/rules")) ?? [];
    for (const { heading, paragraphs } of sections) {
      list.append(make("h3", "", heading), ...paragraphs.map((text) => make("p", "", text)));
    }
  }

  /**
   * Open a list that the laptop is asked for, and draw it again whenever its answer changes.
   * @param {string} title @param {string} path @param {(answer: any) => HTMLElement[] | null} draw
   */
  openLive(title, path, draw) {
    const list = scroller(title);
    let shown = "";
    this.open(title, [list], async () => {
      const answer = await this.askFor(path);
      if (!answer || !list.isConnected || JSON.stringify(answer) === shown) return;
      const [rows, count] = [draw(answer), list.children.length];
      if (!rows) return this.close();
      shown = JSON.stringify(answer);
      const focused = Array.from(list.querySelectorAll("button")).findIndex((each) => each.matches(":focus"));
      list.replaceChildren(...rows);
      if (rows.length !== count || path === "/people") ignoreTapsForAMoment(list);
      if (focused >= 0) (list.querySelectorAll("button")[focused] ?? list).focus();
    });
  }

  openPlayers() {
    this.openLive(this.words.players, "/people", (people) => peopleRows(this, people));
  }

  openLog() {
    const list = scroller(this.words.log);
    const lines = (/** @type {Table} */ { log }) => log.map(({ text }) => make("p", "", text));
    this.open(this.words.log, [list], (table) => showAtEnd(list, lines(table)));
  }

  openLesson() {
    this.close();
    this.send({ do: "Practise", arguments: { what: "lesson" } });
  }
}
