// What is shown in place of the table: the invitation, the name, and why there is no table to show.

import { face } from "./cards.js";
import { button, byId, ignoreTapsForAMoment, make, setText } from "./dom.js";
import { identityAt, plainInvitation, randomHex, recall, store } from "./identity.js";

/** @import { Connection } from "./connection.js" */
/** @import { Message, NameRequest, Wording } from "./types.js" */

export class Entrance {
  /** @param {Wording} wording @param {Connection} connection */
  constructor(wording, connection) {
    this.wording = wording;
    this.words = wording.words;
    this.connection = connection;
    this.field = /** @type {HTMLInputElement} */ (byId("entrance-field"));
    this.submit = () => {};
    this.typed = "";
    /** @type {string | null} */
    this.askedAfter = null;
    byId("entrance-form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.submit();
    });
    for (const [place, card] of ["7", "reverse", "hold", "ono"].entries()) {
      byId("fan")
        .appendChild(face({ card, name: "" }))
        .style.setProperty("--place", String(place));
    }
  }

  /** @param {string} text @param {HTMLElement[]} buttons */
  show(text, buttons = []) {
    byId("table").hidden = byId("entrance-form").hidden = true;
    byId("entrance").hidden = false;
    setText("entrance-text", text);
    setText("entrance-small", "");
    byId("entrance-buttons").replaceChildren(...buttons);
    ignoreTapsForAMoment(byId("entrance-buttons"));
    this.askedAfter = null;
  }

  /** @param {string} label @param {string} action @param {() => void} submit @param {HTMLElement[]} more */
  showForm(label, action, submit, more = []) {
    this.submit = submit;
    setText("entrance-label", label);
    byId("entrance-submit").replaceChildren(make("button", "button main", action), ...more);
    byId("entrance-form").hidden = false;
    this.field.focus();
  }

  /** @param {string} refusal */
  askInvitation(refusal) {
    const { connection, field, words } = this;
    const { invitation, isAdjourned } = connection.identity;
    // An earlier evening's page keeps asking, which must not wipe what is being typed.
    if (connection.hasBeenIn && this.askedAfter === invitation) return;
    const earlier = isAdjourned ? words.adjourned : words.ended;
    this.show(connection.hasBeenIn ? earlier : invitation ? refusal : "");
    this.askedAfter = invitation;
    Object.assign(field, { value: this.typed, maxLength: 500, autocapitalize: "none", autocomplete: "off" });
    this.showForm(words.askInvitation, words.ok, () => {
      this.typed = field.value;
      const given = plainInvitation(this.typed);
      const place = /(\d+\.){3}\d+:\d+(?=\/?#)/.exec(this.typed)?.[0] ?? location.host;
      if (!given) setText("entrance-text", words.invitationNeeded);
      else if (place !== location.host) location.assign(`http://${place}/#${given}`);
      else connection.join({ isAdjourned: false, ...identityAt(given) });
    });
  }

  /** @param {NameRequest} request */
  askName(request) {
    const { connection, field, words } = this;
    this.show(request.late);
    setText("entrance-title", request.title);
    setText("entrance-small", words.notEncrypted);
    const value = recall("name") ?? "";
    Object.assign(field, { value, maxLength: this.wording.nameChars, autocapitalize: "words" });
    field.setAttribute("autocomplete", "nickname");
    const join = (/** @type {boolean} */ watch) => {
      const name = field.value.trim();
      if (name) store("name", name);
      if (name || watch) connection.join({ name, watch });
      else setText("entrance-text", words.nameNeeded);
    };
    this.showForm(words.askName, words.join, () => join(false), [button(words.watch, () => join(true))]);
  }

  /** @param {Message} message */
  showMessage({ kind, text }) {
    const { connection, words } = this;
    const again = (/** @type {string} */ label) => button(label, () => connection.join(), true);
    /** @type {Record<string, HTMLElement[]>} */
    const ways = {
      replaced: [again(words.playHere)],
      elsewhere: [again(words.playHere)],
      left: [again(words.comeBack)],
      givenAway: [
        button(
          words.joinAgain,
          () => connection.join({ secret: randomHex(32), name: "", watch: false }),
          true,
        ),
      ],
      over: [again(words.tryAgain)],
    };
    this.show(text, ways[kind]);
  }
}
