// The end of a match: the winner, the places beside their chart, and the highlights.

import { animate } from "./cards.js";
import { byId, icon, make, setText } from "./dom.js";
import { item, name } from "./players.js";

/** @import { Bar, EndingRow, Player, Table } from "./types.js" */

const CONFETTI = 36;
const CONFETTI_COLOURS = ["#ffd23f", "#ff6b70", "#62e08b", "#7cc4ff", "#e59bff"];
// With more bars than this, a phone has no room for a number on each.
const MOST_LABELS = 8;
const MOST_ROOMY_ROWS = 4;

/** @param {(Bar | null)[]} bars */
function chart(bars) {
  const columns = bars.map((bar) => {
    const column = make("i", bar ? `bar ${bar.look}` : "");
    column.style.setProperty("--height", String(bar?.height ?? 0));
    if (bar && bars.length <= MOST_LABELS) column.dataset.value = String(bar.value);
    return column;
  });
  return make("span", "chart", ...columns);
}

/** @param {EndingRow} row @param {Player} player */
function placeRow(row, player) {
  const number = make("strong", "number", player.ready ? icon("tick", "tick") : row.place);
  const who = make("span", "who", name(player), make("span", "note", row.note));
  const drawn = row.bars.length ? [number, who, chart(row.bars)] : [number, who];
  return item(row.won ? "place won" : "place", row.said, drawn);
}

function throwConfetti() {
  const pieces = Array.from({ length: CONFETTI }, () => make("i", ""));
  byId("confetti").replaceChildren(...pieces);
  for (const [number, piece] of pieces.entries()) {
    piece.style.left = `${Math.random() * 96}%`;
    piece.style.background = CONFETTI_COLOURS[number % CONFETTI_COLOURS.length];
    const fallen = `translate(${Math.random() * 30 - 15}vw, 100vh) rotate(${Math.random() * 900}deg)`;
    animate(piece, [{ opacity: 1 }, { opacity: 1, transform: fallen }], 1400 + Math.random() * 1400);
  }
}

/** @param {Table} table @param {boolean} isTime */
export function showEnding({ ending, players }, isTime) {
  const [section, isShown] = [byId("ending"), Boolean(ending && isTime)];
  if (!isShown) byId("confetti").replaceChildren();
  if (isShown && section.hidden && ending?.hasWinner) throwConfetti();
  section.hidden = !isShown;
  section.tabIndex = 0; // so that a keyboard can scroll it
  byId("table").classList.toggle("ended", isShown);
  if (!ending) return;
  section.classList.toggle("has-winner", ending.hasWinner);
  section.classList.toggle("crowded", ending.rows.length > MOST_ROOMY_ROWS);
  setText("ending-title", ending.title);
  setText("chart-title", ending.chartTitle);
  setText("chart-said", ending.chartSaid);
  byId("places").replaceChildren(...ending.rows.map((row) => placeRow(row, players[row.seat])));
  byId("totals").replaceChildren(...(ending.totals.length ? [chart(ending.totals)] : []));
  byId("highlights").replaceChildren(...ending.highlights.map((text) => make("li", "", text)));
}
