// How cards look.

import { icon, make } from "./dom.js";

/** @import { Card, HeldCard } from "./types.js" */

/** @type {Record<string, string>} */
const SIGNS = { "-10": "−10", double: "×2", ono: "99" };
const ICONS = ["hold", "reverse"];

/** @param {Card} card */
export function face({ card, name }, classes = "") {
  const pip = ICONS.includes(card) ? icon(card, "pip") : make("span", "pip", SIGNS[card] ?? card);
  const isNumber = /^\d+$/.test(card);
  const element = make("span", `card ${classes}`);
  element.classList.toggle("number", isNumber);
  element.dataset.face = card;
  element.setAttribute("aria-hidden", "true");
  if (isNumber) element.append(make("span", "corner", card), make("span", "corner", card), pip);
  else element.append(pip, make("span", "caption", name));
  return element;
}

/** Its face, over the total that it would make. @param {HeldCard} card */
export function faceAndOutcome(card) {
  return [face(card), make("span", "unseen", card.name), make("span", "outcome fit", card.outcome)];
}
