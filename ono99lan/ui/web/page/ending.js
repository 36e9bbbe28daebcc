// The end of a match: the winner, the places beside their chart, and the highlights.

import { sound } from "./cues.js";
import { byId, icon, make, setText } from "./dom.js";
import { popUp, throwConfetti } from "./motion.js";
import { item, name } from "./players.js";
import { fit } from "./size.js";

/** @import { Bar, EndingRow, Player, Table } from "./types.js" */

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
  const who = make("span", "who", name(player), make("span", "note fit", row.note));
  const drawn = [make("strong", "rank", row.place), who, ...(player.ready ? [icon("tick", "tick")] : [])];
  return item(
    row.won ? "place won" : "place",
    row.seat,
    row.said,
    row.bars.length ? [...drawn, chart(row.bars)] : drawn,
  );
}

/** @param {Table} table @param {boolean} isTime */
export function showEnding({ ending, players }, isTime) {
  const [section, isShown] = [byId("ending"), Boolean(ending && isTime)];
  if (!isShown) byId("confetti").replaceChildren();
  if (isShown && section.hidden && ending?.hasWinner) {
    throwConfetti();
    popUp(byId("trophy"));
    sound("win");
  }
  section.hidden = !isShown;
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
  fit(section);
}
