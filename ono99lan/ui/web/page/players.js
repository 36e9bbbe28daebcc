// The players round the table, and how each came out of a hand.

import { face } from "./cards.js";
import { byId, icon, make, setText } from "./dom.js";

/** @import { Player, ResultRow, Table } from "./types.js" */

// Eight places run clockwise from yours, as [column, row]. Fewer players spread out over them.
// biome-ignore format: one line reads as one ring
const RING = [[1, 2], [0, 2], [0, 1], [0, 0], [1, 0], [2, 0], [2, 1], [2, 2]];
const TAKEN = ["", "0", "04", "035", "0246", "02356", "013457", "0123567", "01234567"];
const ALIGN = ["start", "center", "end"];
const MOST_CHIPS = 3;

/** @param {Player} player */
function standing(player) {
  if (!player.tokens) return make("span", "standing", player.standing);
  const chips = Array.from({ length: player.tokens > MOST_CHIPS ? 1 : player.tokens }, () =>
    make("i", "chip"),
  );
  return make("span", "standing", ...chips, player.tokens > MOST_CHIPS ? `×${player.tokens}` : "");
}

/** @param {Player} player */
export function name(player) {
  const element = make("span", "name", player.name);
  element.dir = "auto";
  return element;
}

/**
 * A screen reader gets `said` in place of the drawing.
 * @param {string} classes @param {string} said @param {Element[]} drawn
 */
export function item(classes, said, drawn) {
  for (const each of drawn) each.setAttribute("aria-hidden", "true");
  return make("li", classes, ...drawn, make("span", "unseen", said));
}

/** @param {Table} table */
export function showPlayers(table) {
  const count = table.players.length;
  const plates = table.players.map((player, seat) => {
    /** @type {Element[]} */
    const drawn = [name(player), standing(player), make("span", "note", player.note)];
    if (player.ready) drawn.push(icon("tick", "tick"));
    else if (player.last) drawn.push(face(player.last, "little"));
    const plate = item("player", player.about, drawn);
    plate.classList.toggle("on-turn", player.onTurn);
    plate.classList.toggle("away", player.away);
    plate.classList.toggle("out", player.out);
    const [column, row] = RING[Number(TAKEN[count][(seat - (table.seat ?? 0) + count) % count])];
    plate.style.gridArea = `${row + 1} / ${column + 1}`;
    plate.style.placeSelf = `${ALIGN[row]} ${ALIGN[column]}`;
    return plate;
  });
  byId("players").replaceChildren(...plates);
  for (const note of byId("players").querySelectorAll(".note")) {
    note.parentElement?.classList.toggle("long", note.scrollWidth > note.clientWidth);
  }
}

/** @param {ResultRow} row @param {Player} player */
function resultRow(row, player) {
  const mark = make("span", "mark", row.mark, ...(player.ready ? [icon("tick", "tick")] : []));
  const held = make("span", "held", ...row.cards.map((card) => face(card, "little")));
  const stands = standing(player);
  if (row.points) stands.prepend(make("b", "", row.points), make("br", ""));
  const said = [player.about, row.mark, row.points, ...row.cards.map((card) => card.name)];
  return item(`result ${row.look}`, said.filter(Boolean).join(", "), [name(player), mark, held, stands]);
}

/** @param {Table} table */
export function resultRows({ results, players }) {
  return (results?.rows ?? []).map((row) => resultRow(row, players[row.seat]));
}

/** @param {Table} table @param {boolean} isTime */
export function showResults(table, isTime) {
  const { results } = table;
  byId("results").hidden = !(results && isTime);
  byId("table").classList.toggle("results", Boolean(results && isTime));
  if (!results) return;
  setText("results-title", results.title);
  setText("results-why", results.why);
  byId("results-rows").replaceChildren(...resultRows(table));
}
