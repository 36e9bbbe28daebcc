// The dialogs for getting a table together: its options, the code for the next phone, and your name.

import { button, icon, make } from "./dom.js";

/** @import { Dialogs } from "./dialogs.js" */
/** @import { Invitation, OptionRow } from "./types.js" */

/** @param {Dialogs} dialogs @param {string} title */
export function openOptions(dialogs, title) {
  const { words } = dialogs;
  dialogs.openLive(title, "/options", (/** @type {OptionRow[]} */ rows) => [
    ...(dialogs.table?.presets ?? []).map((offer) => button(offer.label, () => dialogs.press(offer))),
    ...rows.map(({ label, help, value, steps }) => {
      const [back, on] = steps.map((command, place) => {
        const step = make("button", "icon step", icon("arrow", place ? "onward" : "backward"));
        step.setAttribute("aria-label", `${label}: ${place ? words.next : words.previous}`);
        step.addEventListener("click", () => dialogs.send(command));
        return step;
      });
      const row = make("div", "row", make("strong", "", label), back, make("output", "", value), on);
      return make("div", "option", row, make("p", "small", help));
    }),
  ]);
}

/** @param {Invitation} invitation @param {Record<string, string>} words */
export function invitationParts({ code, place, invitation, others }, words) {
  const picture = make("canvas", "code");
  picture.width = picture.height = code.length;
  picture.setAttribute("aria-hidden", "true");
  const pen = picture.getContext("2d");
  for (const [y, row] of code.entries()) {
    for (let x = 0; pen && x < row.length; x++) {
      pen.fillStyle = row[x] === "1" ? "#000" : "#fff";
      pen.fillRect(x, y, 1, 1);
    }
  }
  const typed = [words.orOpen, make("b", "", place), words.andType, make("b", "", invitation)];
  return [
    picture,
    make(
      "div",
      "directions",
      make("p", "", words.scan),
      make("p", "", ...typed),
      make("p", "others", others),
    ),
  ];
}

/** @param {Dialogs} dialogs @param {string} title */
export function openInvitation(dialogs, title) {
  dialogs.openLive(title, "/invitation", (answer) => [
    make("div", "invitation", ...invitationParts(answer, dialogs.words)),
  ]);
}

/** @param {Dialogs} dialogs @param {string} title @param {string} value @param {(name: string) => void} done */
export function askName(dialogs, title, value, done) {
  const { words, wording } = dialogs;
  const field = Object.assign(make("input", ""), { type: "text", value, maxLength: wording.nameChars });
  field.setAttribute("aria-label", words.askName);
  const text = make("p", "", words.askName);
  text.setAttribute("role", "status");
  const form = make("form", "row", field, make("button", "button main", words.ok));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!field.value.trim()) return text.replaceChildren(words.nameNeeded);
    dialogs.close();
    done(field.value.trim());
  });
  dialogs.open(title, [text, form]);
  field.select();
}
