// The standings of a series, in the lobby and at the end of each match.
import { byId, make } from "./dom.js";

/** @import { Table } from "./types.js" */

// More than these would be too small to read, and are left out.
const MOST_ROWS = 16;

/** @param {Table} table */
export function showSeries({ series, phase }) {
  const section = byId("series");
  byId("table").classList.toggle("in-series", Boolean(series));
  section.hidden = !series;
  if (!series) return;
  const rows = series.rows.slice(0, MOST_ROWS).map(({ place, name, points }) => {
    const who = make("bdi", "fit", name);
    who.dataset.name = name;
    return make("li", place === 1 ? "leader" : "", make("b", "", `${place}.`), who, make("span", "", points));
  });
  const list = make("ol", "", ...rows);
  list.style.setProperty("--rows", String(rows.length));
  list.style.setProperty("--half", String(Math.ceil(rows.length / 2)));
  section.replaceChildren(make("h2", "fit", series.title), list);
  byId(phase === "lobby" ? "lobby" : "ending").append(section);
}
