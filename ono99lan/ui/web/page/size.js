// Fits the page to its screen, and each text to its box.
import { byId } from "./dom.js";

// The page is laid out for a screen of this many rem, and the rem follows the real one.
const SHORT_SIDE = 22.86;
const LONG_SIDE = 40.57;
const SHRINK_BY = 0.92;
const LEAST_SCALE = 0.64;

let sized = { width: 0, height: 0 };
let textZoom = 1;
let slack = 2;

export function sizeToScreen() {
  const root = document.documentElement;
  const { width, height } = byId("safe-area").getBoundingClientRect();
  // Some browsers make room for their keyboard, which must not turn the page on its side.
  const isTyping = document.activeElement?.matches("input[type=text]");
  if (isTyping && width === sized.width && height < sized.height) return;
  sized = { width, height };
  const rem = Math.min(Math.min(width, height) / SHORT_SIDE, Math.max(width, height) / LONG_SIDE);
  root.style.fontSize = `${rem}px`;
  // A phone may enlarge all text, and some then enlarge the rem too. The ruler is 10 of each.
  const ruler = byId("ruler").getBoundingClientRect();
  root.style.fontSize = `${(rem * rem * 10) / ruler.width}px`;
  textZoom = ruler.height / ruler.width;
  slack = Math.max(rem / 7.5, 2.5);
  root.style.setProperty("--text-zoom", String(textZoom));
  root.style.setProperty("--tall", `${height}px`);
  root.classList.toggle("wide", width > height);
  root.classList.toggle("long", height > 1.9 * width);
  root.classList.toggle("large", width >= 900 && height >= 500);
  fit(document.body);
}

/** @param {Element} box */
function overflows(box) {
  // These are rounded, and count the empty room that a font has above and below its letters.
  return box.scrollHeight > box.clientHeight + slack || box.scrollWidth > box.clientWidth + 1;
}

/**
 * Make the letters smaller in each box of the class `fit` that they overflow. A name may then lose its middle.
 * @param {...Element} parts
 */
export function fit(...parts) {
  let boxes = /** @type {HTMLElement[]} */ (
    parts.flatMap((part) => (part.matches(".fit") ? [part] : [...part.querySelectorAll(".fit")]))
  );
  for (const box of boxes) if (box.dataset.name) box.textContent = box.dataset.name;
  // All are measured and then all are changed, so that the page is laid out only once for each step.
  for (let scale = 1; boxes.length && scale * textZoom >= LEAST_SCALE; scale *= SHRINK_BY) {
    for (const box of boxes) box.style.setProperty("--fit", String(scale));
    boxes = boxes.filter(overflows);
  }
  for (const box of boxes) {
    const letters = [...(box.dataset.name ?? "")];
    for (let kept = letters.length >> 1; kept > 0 && overflows(box); kept--) {
      box.textContent = [...letters.slice(0, kept), "…", ...letters.slice(-kept)].join("");
    }
  }
}
