// Who is here, and what can be done about each of them.

import { button, icon, make } from "./dom.js";

/** @import { Dialogs } from "./dialogs.js" */
/** @import { Offer, Person } from "./types.js" */

/** @param {Offer} offer */
export function personOf({ command }) {
  return /** @type {{person: {name: string}}} */ (command.arguments).person.name;
}

/** @param {Dialogs} dialogs @param {Person[]} people */
export function peopleRows(dialogs, people) {
  return people.map(({ name, text, buttons }) => {
    if (buttons.some(({ command }) => !["SetMute", "Readmit"].includes(command.do))) {
      const row = make("button", "row person", make("span", "", text), icon("arrow", "onward"));
      row.addEventListener("click", () => openPerson(dialogs, name));
      return row;
    }
    const offers = buttons.map((offer) => button(offer.label, () => dialogs.press(offer)));
    return make("div", "row person", make("span", "", text), ...offers);
  });
}

/** @param {Dialogs} dialogs @param {string} name */
export function openPerson(dialogs, name) {
  dialogs.openLive(name, "/people", (/** @type {Person[]} */ people) => {
    const person = people.find((each) => each.name === name);
    if (!person) return null;
    const about = person.text === name ? [] : [make("p", "", person.text)];
    return [...about, ...person.buttons.map((offer) => dialogs.closingButton(offer))];
  });
}
