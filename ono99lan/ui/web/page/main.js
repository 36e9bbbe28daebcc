// The page only draws what its laptop sends, and passes taps on. The rules and the words are the laptop's.

import { Connection } from "./connection.js";
import { Dialogs } from "./dialogs.js";
import { byId, ignoreTapsForAMoment } from "./dom.js";
import { Entrance } from "./entrance.js";
import { changeSettings, identityAt, inLanguage, mutedBefore, recall, store } from "./identity.js";
import { askName, openInvitation, openOptions } from "./organising.js";
import { openPerson, personOf } from "./people.js";
import { emblems } from "./players.js";
import { sizeToScreen } from "./size.js";
import { TableScreen } from "./table.js";
import { askForTotal } from "./total.js";

/** @import { Command, Offer, Wording } from "./types.js" */

const ADVICE_SECONDS = 8;
const ATTENTION_MS = 8000;

/** @param {Wording} wording */
function start(wording) {
  const { words } = wording;
  document.documentElement.lang = wording.language;
  document.documentElement.dataset.page = "started";
  emblems.push(...wording.emblems);
  sizeToScreen();
  addEventListener("resize", sizeToScreen);
  for (const each of document.querySelectorAll("[data-label]")) {
    each.setAttribute("aria-label", words[each.getAttribute("data-label") ?? ""]);
  }
  for (const each of document.querySelectorAll("[data-word]")) {
    each.textContent = words[each.getAttribute("data-word") ?? ""];
  }

  /** @param {Command} command */
  async function send(command) {
    const question = await connection.send(command);
    if (question?.wantsTotal) askForTotal(dialogs, question);
    else if (question) dialogs.ask(question);
  }

  /** @param {Offer} offer */
  function press(offer) {
    const { identity } = connection;
    const named = (/** @type {string} */ name) => {
      store("name", name);
      connection.become({ name });
      return send({ do: "Rename", arguments: { name } });
    };
    if (offer.dialog === "name") askName(dialogs, offer.label, identity.name, named);
    else if (offer.dialog === "options") openOptions(dialogs, offer.label);
    else if (offer.dialog === "invite") openInvitation(dialogs, offer.label);
    else if (offer.dialog === "person") openPerson(dialogs, personOf(offer));
    else if (offer.command.do === "RequestSeat" && !identity.name) {
      askName(dialogs, offer.label, recall("name") ?? "", (name) =>
        named(name).then(() => send(offer.command)),
      );
    } else send(offer.command);
  }

  /** @param {string} path @param {object} [more] */
  async function askFor(path, more) {
    const answer = await connection.post(path, more);
    return answer?.status === 200 ? answer.body : null;
  }

  /** @param {string} code */
  function switchLanguage(code) {
    changeSettings({ language: code });
    // Through the fragment too, for a browser that keeps nothing.
    history.replaceState(null, "", `#${connection.identity.invitation}&language=${code}`);
    location.reload();
  }

  const dialogs = new Dialogs(wording, { send, press, askFor, switchLanguage });
  const screen = new TableScreen(words, send, dialogs);
  const connection = new Connection({
    table(table) {
      entrance.askedAfter = null;
      if (byId("table").hidden) ignoreTapsForAMoment(byId("table"));
      byId("entrance").hidden = true;
      byId("table").hidden = false;
      screen.show(table);
      dialogs.show(table);
      for (const name of mutedBefore.splice(0)) send({ do: "SetMute", arguments: { name, muted: true } });
    },
    message(message) {
      if (message.kind === "waiting" && !byId("table").hidden) return screen.showStale(message.text);
      dialogs.withdraw();
      entrance.showMessage(message);
    },
    needsName: (request) => entrance.askName(request),
    notInvited(text) {
      dialogs.withdraw();
      entrance.askInvitation(text);
    },
    lost(seconds, text) {
      const advice = text || (seconds >= ADVICE_SECONDS ? words.stillLooking : "");
      if (!byId("table").hidden) screen.showStale(advice);
      else if (!connection.identity.isAdjourned && entrance.askedAfter === null)
        entrance.show(advice || words.reconnecting);
    },
  });
  const entrance = new Entrance(wording, connection);

  addEventListener("keydown", (event) => {
    // Held down, it would press whatever gets the focus next.
    if (event.repeat && event.key === "Enter") event.preventDefault();
    const isPlain = !(event.repeat || event.ctrlKey || event.metaKey || event.altKey);
    const slot = /^(Digit|Numpad)([1-4])$/.exec(event.code)?.[2];
    if (!slot || !isPlain || dialogs.isOpen || byId("table").hidden) return;
    screen.hand.pressDigit(Number(slot));
  });
  for (const gesture of ["pointerdown", "keydown"]) {
    addEventListener(gesture, () => screen.table?.isIdle && send({ do: "ComeBack" }));
  }
  // A television shows its buttons only to somebody who has a way to press them.
  let attention = 0;
  for (const gesture of ["pointermove", "pointerdown", "keydown"]) {
    addEventListener(gesture, () => {
      if (byId("table").hidden) return;
      byId("table").classList.add("attended");
      clearTimeout(attention);
      attention = setTimeout(() => byId("table").classList.remove("attended"), ATTENTION_MS);
    });
  }
  addEventListener("popstate", () => (dialogs.isOpen ? dialogs.close() : screen.stopPractice()));
  // Scanning again may only change the fragment of a page that is open.
  addEventListener("hashchange", () => location.reload());

  // Another tab has come back to the seat that both had left.
  addEventListener("storage", () => {
    if (connection.identity.left && !identityAt(connection.identity.invitation).left) connection.join();
  });

  if (connection.identity.left) entrance.showMessage({ kind: "left", text: words.youLeft });
  else connection.join();
}

// The script in `index.html` has checked the browser, and loads the page again if this fails.
if (document.documentElement.dataset.page === "loading") {
  fetch(inLanguage("/words"))
    .then((response) => response.json())
    .then(start, () => dispatchEvent(new Event("incomplete")));
}
