// The page of a run's statistics.

import { capital, counted, el, setChildren, tabs } from "plytale/dom.js";

const SPLITS = { all: "All", rating: "By rating", speed: "By speed", phase: "By phase" };
const TITLES = {
  category: "What mistakes cost",
  rung: "How they are told",
  "correct-rung": "How the better move is told",
  "short-lines": "Short lines",
  proof: "Proofs",
};

const plain = (name) => capital(name.replace(/(?<!\d)-/g, " "));
const percent = (share) => `${(100 * share).toFixed(1)}%`;

function drawBar(label, { count, of, share, low, high }) {
  const interval = el("span.interval", { style: `left:${percent(low)};width:${percent(high - low)}` });
  const title = `${count} of ${of}; ${percent(low)} to ${percent(high)}`;
  const track = el("span.track", {}, el("span.fill", { style: `width:${percent(share)}` }), interval);
  return el(
    "div.bar",
    { title },
    el("span", {}, label),
    track,
    el("span", {}, percent(share), el("span.note", {}, ` ${count}`)),
  );
}

export function statisticsPage({ stories, moments, rows }) {
  const main = el("main");
  const grouped = (list, key) =>
    [...new Set(list.map((row) => row[key]))].map((name) => [name, list.filter((row) => row[key] === name)]);
  function draw(split) {
    const card = ([name, own]) => {
      const bars =
        split === "all"
          ? own.map((row) => drawBar(plain(row.row), row))
          : grouped(own, "row").map(([row, groups]) => [
              el("h3", {}, plain(row)),
              groups.map((each) => drawBar(plain(each.group), each)),
            ]);
      return el(
        "section.card",
        {},
        el("h2", {}, TITLES[name] ?? plain(name)),
        el("p.note", {}, `Of ${own[0].among}`),
        bars,
      );
    };
    const cards = grouped(
      rows.filter((row) => row.split === split),
      "table",
    ).map(card);
    setChildren(main, tabs(SPLITS, split, draw), el("div.cards", {}, cards));
  }
  draw("all");
  const note = `${counted(stories, "story", "stories")} with ${counted(moments, "moment")}. The thin lines are 95% intervals.`;
  return [el("header", {}, el("div", {}, el("h1", {}, "Statistics"), el("p.note", {}, note))), main];
}
