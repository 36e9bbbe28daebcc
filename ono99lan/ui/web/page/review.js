// A phone's review of its own play: the moments that mattered, every choice, and luck beside play.
import { faceAndOutcome } from "./cards.js";
import { button, icon, make, scroller } from "./dom.js";

/** @import { Dialogs } from "./dialogs.js" */
/** @import { Choice, Review } from "./types.js" */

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
      shape("text", { class: "number", x: x(place + 1), y: y(value) + 4 }, String(moment)),
    );
  }
  return chart;
}

/** The total, and the cards that were held. The one that was played is lifted. @param {Choice} choice */
function position({ hand, total, mood, cards, said }) {
  const standing = make("span", "then", make("span", "fit", hand), make("strong", "", String(total)));
  standing.dataset.mood = mood;
  const held = cards.map((card) => {
    const element = make("span", "held-card", ...faceAndOutcome(card), make("span", "cost fit", card.cost));
    element.dataset.kind = card.kind;
    element.classList.toggle("played", card.isPlayed);
    element.classList.toggle("best", card.isBest);
    return element;
  });
  const element = make("span", "position", standing, ...held);
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", said);
  return element;
}

/** @param {Choice} choice */
function verdict({ isMistake, verdict }) {
  return make("strong", isMistake ? "judged mistake" : "judged", verdict);
}

/** @param {Dialogs} dialogs @param {string} title @param {Element[]} parts @param {HTMLElement[]} buttons */
function openPage(dialogs, title, parts, buttons) {
  const list = scroller(title);
  list.classList.add("review");
  list.append(...parts);
  dialogs.open(title, [list, make("div", "buttons", ...buttons)], ({ review }) => review || dialogs.close());
}

/** @param {Dialogs} dialogs */
export function openReview(dialogs) {
  const review = dialogs.table?.review;
  if (!review) return;
  const moments = review.moments.map((choice, place) => {
    const heading = make(
      "span",
      "row",
      make("span", "", `${place + 1}. `, verdict(choice)),
      icon("arrow", "onward"),
    );
    const element = make("button", "moment", heading, position(choice));
    element.addEventListener("click", () => showChoice(dialogs, review, choice));
    return element;
  });
  const account = () => {
    const parts = [...review.account, review.notes].map((text) => make("p", "", text));
    openPage(
      dialogs,
      review.accountTitle,
      [courseChart(review), ...parts],
      [button(dialogs.words.back, () => openReview(dialogs))],
    );
  };
  openPage(
    dialogs,
    review.title,
    [make("p", "verdict", review.verdict), make("h3", "", review.momentsTitle), ...moments],
    [
      ...(review.choices ? [button(dialogs.words.everyChoice, () => openChoice(dialogs, 0))] : []),
      ...(review.account.length ? [button(review.accountTitle, account)] : []),
    ],
  );
}

/** @param {Dialogs} dialogs @param {number} index */
export async function openChoice(dialogs, index) {
  const choice = await dialogs.askFor("/choice", { index });
  if (choice && dialogs.table?.review) showChoice(dialogs, dialogs.table.review, choice);
}

/** @param {Dialogs} dialogs @param {Review} review @param {Choice} choice */
function showChoice(dialogs, review, choice) {
  const { words } = dialogs;
  const [back, on] = [-1, 1].map((by) => {
    const step = make("button", "icon step", icon("arrow", by > 0 ? "onward" : "backward"));
    step.setAttribute("aria-label", by > 0 ? words.later : words.earlier);
    step.disabled = choice.index + by < 0 || choice.index + by >= review.choices;
    step.addEventListener("click", () => openChoice(dialogs, choice.index + by));
    return step;
  });
  const tryAgain = () => {
    dialogs.close();
    dialogs.send({ do: "Practise", arguments: { what: "choice", index: choice.index } });
  };
  const why = make("p", "why", verdict(choice), " ", choice.why);
  const parts = [position(choice), why, make("p", "small", review.risk)];
  const steps = make(
    "div",
    "row steps",
    back,
    button(review.title, () => openReview(dialogs)),
    on,
  );
  openPage(dialogs, choice.title, parts, [button(words.tryItAgain, tryAgain, true), steps]);
}
