// Your own cards. They keep their places, and are played by a second tap or a drag to the pile.

import { faceAndOutcome } from "./cards.js";
import { byId, ignoreTapsForAMoment, make } from "./dom.js";
import { flyFrom, middleOf, pulse } from "./motion.js";
import { fit } from "./size.js";

/** @import { HeldCard, Table } from "./types.js" */

const SLOTS = 4;
// A finger that shakes this little is still tapping.
const DRAG_PX = 12;
const DEAL_GAP_MS = 70;

export class Hand {
  /** @param {(card: string) => void} play @param {() => void} onChoice */
  constructor(play, onChoice) {
    this.play = play;
    this.onChoice = onChoice;
    this.slots = Array.from({ length: SLOTS }, () => make("li", ""));
    /** @type {HTMLElement | null} */
    this.chosen = null;
    /** @type {HTMLElement | null} */
    this.played = null;
    /** @type {DOMRect | null} */
    this.playedFrom = null;
    this.deal = "";
    this.mayPlay = false;
    byId("hand").append(...this.slots);
    byId("discard").addEventListener("click", () => this.chosen && this.send(this.chosen));
    // A tap anywhere else puts a lifted card down.
    byId("table").addEventListener("click", (event) => {
      if (this.chosen && !(event.target instanceof Element && event.target.closest("#hand")))
        this.choose(null);
    });
  }

  /** @param {number} slot */
  held(slot) {
    return this.slots[slot]?.querySelector("button") ?? null;
  }

  /** @param {Table} table @param {boolean} hasPlayed @param {boolean} moves */
  show(table, hasPlayed, moves) {
    const focused = this.slots.findIndex((slot) => slot.contains(document.activeElement));
    if (table.deal !== this.deal) for (const slot of this.slots) slot.replaceChildren();
    this.deal = table.deal;
    this.mayPlay = table.mayPlay;
    // Of two like cards, it is the one that was picked that goes.
    if (hasPlayed && this.played?.dataset.card === table.players[table.seat ?? 0].last?.card)
      this.played?.remove();
    const fresh = [...table.hand];
    const empty = this.slots.filter((_, slot) => {
      const element = this.held(slot);
      const at = fresh.findIndex((each) => each.card === element?.dataset.card);
      if (element && at >= 0) this.describe(element, fresh.splice(at, 1)[0], table);
      return at < 0;
    });
    const waits = table.phase === "lobby" || table.phase === "between";
    for (const [order, slot] of empty.entries()) {
      const card = fresh.shift();
      slot.replaceChildren(card ? this.create(card, table) : make("span", waits ? "card back" : "card gap"));
      if (card) ignoreTapsForAMoment(slot);
      if (card && moves)
        flyFrom(
          slot.querySelector(".card") ?? slot,
          byId("pile").getBoundingClientRect(),
          order * DEAL_GAP_MS,
        );
    }
    fit(byId("hand"));
    if (this.chosen && (hasPlayed || !table.mayPlay || !this.chosen.isConnected)) this.choose(null);
    if (focused >= 0 && document.activeElement === document.body) this.held(focused)?.focus();
  }

  /** @param {HeldCard} card @param {Table} table */
  create(card, table) {
    const element = make("button", "held-card", ...faceAndOutcome(card));
    element.type = "button";
    element.dataset.card = card.card;
    element.setAttribute("aria-pressed", "false");
    this.describe(element, card, table);
    this.makeDraggable(element);
    return element;
  }

  /** @param {HTMLElement} element @param {HeldCard} card @param {Table} table */
  describe(element, card, table) {
    element.dataset.kind = card.kind;
    element.classList.toggle("hinted", table.hinted === card.card);
    element.lastElementChild?.replaceChildren(card.outcome);
  }

  /** @param {HTMLElement | null} element */
  choose(element) {
    // Out of turn no card is lifted, or one tap would play it later. The banner says whose turn it is.
    if (element && !this.mayPlay) return pulse(byId("banner"));
    this.chosen?.setAttribute("aria-pressed", "false");
    element?.setAttribute("aria-pressed", "true");
    this.chosen = element;
    this.onChoice();
  }

  /** @param {HTMLElement | null} element */
  tap(element) {
    if (element && element === this.chosen) this.send(element);
    else this.choose(element);
  }

  /**
   * A digit that is also the number on another card only chooses, however often it is pressed.
   * @param {number} digit
   */
  pressDigit(digit) {
    const element = this.held(digit - 1);
    const isNumbered = (/** @type {HTMLElement | null} */ card) => card?.dataset.card === String(digit);
    element?.focus();
    if (!isNumbered(element) && this.slots.some((_, slot) => isNumbered(this.held(slot))))
      this.choose(element);
    else this.tap(element);
  }

  /** @param {HTMLElement} element */
  send(element) {
    this.played = element;
    this.playedFrom = element.getBoundingClientRect();
    this.choose(null);
    this.play(element.dataset.card ?? "");
  }

  /** @param {HTMLElement} element */
  makeDraggable(element) {
    const pile = byId("discard");
    /** @type {{x: number, y: number} | null} */
    let start = null;
    let isDrag = false;
    // The turn may come while the finger is down, as when that touch takes the seat back from a bot.
    let beganInTurn = false;
    const letGo = () => {
      start = null;
      element.style.transform = "";
      element.classList.remove("dragged");
      pile.classList.remove("target", "over");
    };
    element.addEventListener("pointerdown", (event) => {
      start = { x: event.clientX, y: event.clientY };
      isDrag = false;
      beganInTurn = this.mayPlay;
      element.setPointerCapture(event.pointerId);
    });
    element.addEventListener("pointermove", (event) => {
      if (!start) return;
      const [across, down] = [event.clientX - start.x, event.clientY - start.y];
      isDrag ||= Math.hypot(across, down) > DRAG_PX;
      if (!isDrag) return;
      element.style.transform = `translate(${across}px, ${down}px)`;
      element.classList.add("dragged");
      pile.classList.add("target");
      pile.classList.toggle("over", isOverPile(element));
    });
    element.addEventListener("pointerup", () => {
      if (isDrag && isOverPile(element)) this.send(element);
      letGo();
    });
    element.addEventListener("lostpointercapture", letGo);
    // A click with no count is from a key or a screen reader.
    element.addEventListener("click", (event) => {
      if (!event.detail || (!isDrag && (beganInTurn || !this.mayPlay))) this.tap(element);
    });
  }
}

/**
 * Anywhere in the middle of the table will do.
 * @param {HTMLElement} element
 */
function isOverPile(element) {
  const card = element.getBoundingClientRect();
  const { x, y } = middleOf(card);
  const { left, right, top, bottom } = byId("middle").getBoundingClientRect();
  const reach = card.width / 3;
  return x > left - reach && x < right + reach && y > top - reach && y < bottom + reach;
}
