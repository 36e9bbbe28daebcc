// The page only draws what its laptop sends, and passes taps on. The rules and the words are the laptop's.

import { Connection } from "./connection.js";
import { Dialogs } from "./dialogs.js";
import { byId, ignoreTapsForAMoment } from "./dom.js";
import { Entrance } from "./entrance.js";
import { chooseLanguage, identityAt, inLanguage } from "./identity.js";
import { TableScreen } from "./table.js";

/** @import { Command, Wording } from "./types.js" */

const ADVICE_SECONDS = 8;

/** @param {Wording} wording */
function start(wording) {
  const { words } = wording;
  document.documentElement.lang = wording.language;
  for (const each of document.querySelectorAll("[data-label]")) {
    each.setAttribute("aria-label", words[each.getAttribute("data-label") ?? ""]);
  }
  for (const each of document.querySelectorAll("[data-word]")) {
    each.textContent = words[each.getAttribute("data-word") ?? ""];
  }

  /** @param {Command} command */
  async function send(command) {
    const question = await connection.send(command);
    if (question) dialogs.ask(question);
  }

  /** @param {string} path */
  async function askFor(path) {
    const answer = await connection.post(path);
    return answer?.status === 200 ? answer.body : [];
  }

  /** @param {string} code */
  function switchLanguage(code) {
    chooseLanguage(code);
    // Into the fragment too, which is all that some browsers keep.
    connection.become({});
    location.reload();
  }

  let isAdjourned = false;
  const screen = new TableScreen(words, send, () => dialogs.openReview());
  const dialogs = new Dialogs(wording, send, askFor, switchLanguage);
  const connection = new Connection({
    table(table) {
      isAdjourned = false;
      if (byId("table").hidden) ignoreTapsForAMoment(byId("table"));
      byId("entrance").hidden = true;
      byId("table").hidden = false;
      screen.show(table);
      dialogs.show(table);
    },
    message(message) {
      isAdjourned = message.kind === "adjourned";
      if (message.kind === "waiting" && !byId("table").hidden) return screen.showStale(message.text);
      dialogs.close();
      entrance.showMessage(message);
    },
    needsName: (request) => entrance.askName(request),
    notInvited(text) {
      dialogs.close();
      entrance.askInvitation(text);
    },
    lost(seconds, text) {
      const advice = text || (seconds >= ADVICE_SECONDS ? words.stillLooking : "");
      if (!byId("table").hidden) screen.showStale(advice);
      else if (!isAdjourned) entrance.show(advice || words.reconnecting);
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
  // Scanning again may only change the fragment of a page that is open.
  addEventListener("hashchange", () => location.reload());

  // Another tab has come back to the seat that both had left.
  addEventListener("storage", () => {
    if (connection.identity.left && !identityAt(connection.identity.invitation).left) connection.join();
  });

  if (connection.identity.left) entrance.showMessage({ kind: "left", text: words.youLeft });
  else connection.join();
}

fetch(inLanguage("/words"))
  .then((response) => response.json())
  .then(start, () => setTimeout(() => location.reload(), 2000));
