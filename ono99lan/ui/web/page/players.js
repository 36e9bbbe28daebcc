// The players round the table, and how each came out of a hand.
import { face } from "./cards.js";
import { byId, icon, make, setText } from "./dom.js";
import { fit } from "./size.js";

/** @import { Emblem, Player, ResultRow, Table } from "./types.js" */

// Eight places run clockwise from yours, as [column, row]. Fewer players spread out over them.
// biome-ignore format: one line reads as one ring
const RING = [[1, 2], [0, 2], [0, 1], [0, 0], [1, 0], [2, 0], [2, 1], [2, 2]];
const TAKEN = ["", "0", "04", "035", "0246", "02356", "013457", "0123567", "01234567"];
const ALIGN = ["start", "center", "end"];
const MOST_CHIPS = 3;

/** @type {Emblem[]} */
export const emblems = [];

/** @param {Player} player */
function standing({ tokens, standing }) {
  if (!tokens) return make("span", "standing fit", standing);
  const chips = Array.from({ length: tokens > MOST_CHIPS ? 1 : tokens }, () => make("i", "chip"));
  return make("span", "standing chips fit", ...chips, tokens > MOST_CHIPS ? `×${tokens}` : "");
}

/** @param {Player} player */
export function name(player) {
  const element = make("bdi", "name fit", player.name);
  element.dataset.name = player.name;
  return element;
}

/**
 * One player's place in a list, with their emblem. A screen reader gets `said` in place of the drawing.
 * @param {string} classes @param {number} seat @param {string} said @param {Element[]} drawn
 */
export function item(classes, seat, said, drawn) {
  for (const each of drawn) each.setAttribute("aria-hidden", "true");
  const { shape, colour } = emblems[seat];
  const element = make("li", classes, icon(shape, "emblem"), ...drawn, make("span", "unseen", said));
  element.dataset.seat = String(seat);
  element.style.setProperty("--own-colour", colour);
  return element;
}

/** @param {Player} player @param {number} seat @param {boolean} isLobby */
function plate(player, seat, isLobby) {
  const facts = make("span", "facts", standing(player));
  const backs = Array.from({ length: player.cards }, () => make("i", ""));
  if (backs.length) facts.prepend(make("span", "backs", ...backs));
  if (isLobby && player.wins) facts.append(make("b", "wins", icon("cup", ""), String(player.wins)));
  if (player.ready) facts.append(icon("tick", "tick"));
  else if (player.last) facts.append(face(player.last, "little"));
  const element = item("player", seat, player.about, [
    name(player),
    facts,
    make("span", "note fit", player.note),
  ]);
  element.classList.toggle("on-turn", player.onTurn);
  element.classList.toggle("away", player.away);
  element.classList.toggle("out", player.out);
  return element;
}

/** @type {string[]} */
let drawnFrom = [];

/** Only those who have changed are drawn again, for fitting their words takes time. @param {Table} table */
export function showPlayers({ players, seat: own, phase }) {
  const [list, count] = [byId("players"), players.length];
  const places = players.map((_, seat) => RING[Number(TAKEN[count][(seat - (own ?? 0) + count) % count])]);
  const sources = players.map((player) => JSON.stringify([player, count, own, phase]));
  const fresh = [];
  for (const [seat, [column, row]] of places.entries()) {
    if (sources[seat] === drawnFrom[seat]) continue;
    const element = plate(players[seat], seat, phase === "lobby");
    element.style.gridRow = String(row + 1);
    element.style.placeSelf = `${ALIGN[row]} ${ALIGN[column]}`;
    // The middle row has the total in it too.
    element.style.setProperty(
      "--in-row",
      String(row === 1 ? 3.2 : places.filter((at) => at[1] === row).length),
    );
    if (list.children[seat]) list.children[seat].replaceWith(element);
    else list.append(element);
    fresh.push(element);
  }
  while (list.children.length > count) list.lastElementChild?.remove();
  drawnFrom = sources;
  byId("table").classList.toggle("roomy", !places.some((at) => at[1] === 1));
  fit(...fresh);
}

/** @param {ResultRow} row @param {Player} player */
function resultRow(row, player) {
  const who = make("span", "who", name(player), make("span", "note fit", row.mark));
  const held = make("span", "held", ...row.cards.map((card) => face(card, "little")));
  const stands = make("span", "stands", make("b", "", row.points), standing(player));
  const said = [player.about, row.mark, row.points, ...row.cards.map((card) => card.name)];
  const drawn = [who, ...(player.ready ? [icon("tick", "tick")] : []), held, stands];
  return item(`result ${row.look}`, row.seat, said.filter(Boolean).join(", "), drawn);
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
  fit(byId("results"));
}
