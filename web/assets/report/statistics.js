// The page of a report's statistics. It has the tables that mean something to a player.

import { go, inAddress, onAddress } from "plytale/lib/address.js";
import { el, redraw } from "plytale/lib/dom.js";
import { note, section, tabs } from "plytale/lib/widgets.js";
import { percent, say } from "plytale/lib/words.js";

const SPLITS = ["all", "rating", "speed", "phase"];
/** Each table, and the start of its rows' messages. */
const TABLES = { reason: "reason", category: "cost", mistake: "cost", "opponent-mistake": "cost", proof: "gain" };

/** @param {Share} share */
function nameOfGroup({ split, group }) {
  if (group === "unknown") return say("unknown");
  return split === "rating" ? group.replace("-", "–") : say(split === "phase" ? `phase-${group}` : group);
}

/** @param {string} label @param {Share} own */
function drawBar(label, { count, of, share, low, high }) {
  const interval = el("span.interval", { style: `left:${100 * low}%;width:${100 * (high - low)}%` });
  const track = el("span.track", {}, el("span.fill", { style: `width:${100 * share}%` }), interval);
  return el(
    "div.bar",
    {},
    el("span", {}, label),
    track,
    el("span", {}, percent(share), el("span.note", {}, ` ${count}/${of}`)),
  );
}

/** @param {Statistics} statistics @param {AbortSignal} signal */
export function statisticsPage({ stories, moments, rows }, signal) {
  const body = el("div");
  function draw() {
    const split = SPLITS.find((own) => own === inAddress("by")) ?? "all";
    const cards = Object.entries(TABLES).map(([table, prefix]) => {
      const own = rows.filter((row) => row.split === split && row.table === table);
      const seen = rows.filter((row) => row.split === "all" && row.table === table && row.count > 0);
      const bars = seen
        .sort((one, other) => other.count - one.count)
        .map((whole) => {
          const name = say(`${prefix}-${whole.row}`);
          const groups = own
            .filter((row) => row.row === whole.row)
            .map((row) => split !== "all" && drawBar(nameOfGroup(row), row));
          return split === "all" ? drawBar(name, whole) : [el("h3", {}, name), groups];
        });
      return bars.length > 0 && section(say(`table-${table}`), bars);
    });
    /** @type {[string, string][]} */
    const splits = SPLITS.map((own) => [own, say(own === "all" ? "all-games" : `by-${own}`)]);
    redraw(
      body,
      tabs(splits, split, (by) => go({ by })),
      el("div.cards", {}, cards),
    );
  }
  onAddress(signal, draw);
  draw();
  document.title = `${say("statistics")} · Plytale`;
  return [el("header", {}, el("h1", {}, say("statistics")), note(say("statistics-note", { stories, moments }))), body];
}
