// How things move. Each is in its new place already, and only seems to get there, so nothing waits for it.
import { byId, make } from "./dom.js";

const FLIGHT_MS = 280;
const CONFETTI = 36;
const CONFETTI_COLOURS = ["#ffd23f", "#ff6b70", "#62e08b", "#7cc4ff", "#e59bff"];

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {DOMRect} box */
export function middleOf(box) {
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** @param {Element} element @param {PropertyIndexedKeyframes} frames @param {number} duration */
function animate(element, frames, duration, delay = 0) {
  if (!reducedMotion.matches)
    element.animate(frames, { duration, delay, easing: "ease-out", fill: "backwards" });
}

/** @param {Element} element @param {DOMRect} to */
function shift(element, to) {
  const [here, there] = [middleOf(element.getBoundingClientRect()), middleOf(to)];
  return `translate(${there.x - here.x}px, ${there.y - here.y}px)`;
}

/** @param {Element} element @param {DOMRect} from */
export function flyFrom(element, from, delay = 0) {
  const transform = [`${shift(element, from)} rotate(-14deg) scale(0.8)`, "none"];
  animate(element, { transform, zIndex: [4, 4] }, FLIGHT_MS, delay);
}

/** @param {Element} element */
export function pulse(element) {
  animate(element, { transform: ["none", "scale(1.1)", "none"] }, 320);
}

/** @param {Element} element */
export function popUp(element) {
  animate(element, { transform: ["scale(0)", "scale(1.2)", "none"] }, 350);
}

/** @param {Element} element */
export function shake(element) {
  animate(element, { transform: [0, -0.5, 0.45, -0.3, 0.2, 0].map((by) => `translateX(${by}rem)`) }, 450);
}

/**
 * Show a large sign over the piles for a moment. It then spins round, or flies `to` a player.
 * @param {Node | string} sign @param {string} look @param {Element | "spin"} [to]
 */
export function stamp(sign, look, to) {
  const element = make("span", "", sign);
  element.dataset.face = look;
  byId("stamp").replaceChildren(element);
  const away = to instanceof Element ? `${shift(element, to.getBoundingClientRect())} scale(0.5)` : "none";
  const transform =
    to === "spin" ? ["scale(0.3) rotate(-360deg)", "none", "none"] : ["scale(0.3)", "none", away];
  animate(element, { transform, opacity: [1, 1, 1, 1, 0], visibility: ["visible", "visible"] }, 1000);
}

export function throwConfetti() {
  const pieces = Array.from({ length: CONFETTI }, () => make("i", ""));
  byId("confetti").replaceChildren(...pieces);
  for (const [number, piece] of pieces.entries()) {
    piece.style.left = `${Math.random() * 96}%`;
    piece.style.background = CONFETTI_COLOURS[number % CONFETTI_COLOURS.length];
    const fallen = `translate(${Math.random() * 30 - 15}vw, 100vh) rotate(${Math.random() * 900}deg)`;
    animate(piece, { opacity: [1, 1], transform: ["none", fallen] }, 1400 + Math.random() * 1400);
  }
}
