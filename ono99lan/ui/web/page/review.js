// A phone's own summary of its play: the verdict, the moments that mattered, and luck beside play.

import { make } from "./dom.js";

/** @import { Review } from "./types.js" */

const WIDTH = 300;
const HEIGHT = 130;
const MARGIN = 16;

/** @param {string} tag @param {Record<string, string | number>} attributes */
function shape(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return element;
}

/** @param {Review} review */
function courseChart({ course, courseTitle, ahead, behind }) {
  const values = course.map((point) => point.ahead);
  const [high, low] = [Math.max(0.01, ...values), Math.min(-0.01, ...values)];
  const x = (/** @type {number} */ place) => MARGIN + (place / course.length) * (WIDTH - 2 * MARGIN);
  const y = (/** @type {number} */ value) =>
    1.5 * MARGIN + ((high - value) / (high - low)) * (HEIGHT - 3 * MARGIN);
  const points = [0, ...values].map((value, place) => `${x(place)},${y(value)}`).join(" ");
  const chart = shape("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": courseTitle });
  chart.append(
    shape("path", { class: "even", d: `M0 ${y(0)}H${WIDTH}` }),
    shape("text", { x: 4, y: 13 }, ahead),
    shape("text", { x: 4, y: HEIGHT - 4 }, behind),
    shape("polyline", { points }),
  );
  for (const [place, { ahead: value, moment }] of course.entries()) {
    if (!moment) continue;
    chart.append(
      shape("circle", { cx: x(place + 1), cy: y(value), r: 9 }),
      shape("text", { class: "moment", x: x(place + 1), y: y(value) + 4 }, String(moment)),
    );
  }
  return chart;
}

/** @param {Review} review */
export function reviewParts(review) {
  const moments = review.moments.map(({ what, why }) => make("li", "", make("strong", "", what), " ", why));
  const account = review.account.map((text) => make("p", "", text));
  return [
    make("p", "verdict", review.verdict),
    make("h3", "", review.momentsTitle),
    make("ol", "moments", ...moments),
    ...(account.length ? [make("h3", "", review.accountTitle), ...account, courseChart(review)] : []),
    make("p", "notes", review.notes),
  ];
}
