// The number pad, on which a player gives the new total.

import { button, make } from "./dom.js";

/** @import { Dialogs } from "./dialogs.js" */
/** @import { Question } from "./types.js" */

const MOST_DIGITS = 3;

/** @param {Dialogs} dialogs @param {Question} question */
export function askForTotal(dialogs, question) {
  const [{ label, command }] = question.answers;
  const shown = make("output", "typed-total", "?");
  let [sign, digits] = ["", ""];

  /** @param {string} key */
  function press(key) {
    if (key === "Enter" && digits) {
      dialogs.close();
      dialogs.send({ ...command, arguments: { ...command.arguments, total: Number(sign + digits) } });
    } else if (key === "-") sign = sign ? "" : "-";
    else if (key === "Backspace") [sign, digits] = [digits && sign, digits.slice(0, -1)];
    else if (/^\d$/.test(key)) digits = (digits + key).slice(0, MOST_DIGITS);
    shown.textContent = sign + digits || "?";
  }

  const keys = [..."123456789-0"].map((key) => button(key === "-" ? "−" : key, () => press(key)));
  const rubOut = button("←", () => press("Backspace"));
  rubOut.setAttribute("aria-label", dialogs.words.rubOut);
  const answer = make(
    "div",
    "total-answer",
    shown,
    button(label, () => press("Enter"), true),
  );
  const pad = make("div", "number-pad", ...keys, rubOut);
  const body = make("div", "total-question", make("p", "", question.text), pad, answer);
  const turn = String(command.arguments?.turn);
  dialogs.open(question.title, [body], (table) => {
    if (turn !== String(table.turn) || !table.mayPlay) dialogs.close();
  });
  // A keyboard works too. The focus is on no button, so that its Enter gives the answer.
  body.tabIndex = -1;
  body.focus();
  body.addEventListener("keydown", (event) => {
    if (event.repeat || (event.key === "Enter" && event.target !== body)) return;
    if (event.key === "Enter") event.preventDefault();
    press(event.key);
  });
}
