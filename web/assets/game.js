// A game's page: its board, its moves and its moments.

import { drawBoard } from "plytale/board.js";
import { capital, el, labels, onKeys, setChildren } from "plytale/dom.js";
import { drawGraph } from "plytale/graph.js";
import { drawMoment, framesOf, marked } from "plytale/moment.js";

function drawHeading({ title, sides, result, day, speed, opening }) {
  const side = (each) =>
    each.accuracy != null &&
    el(
      "div.player",
      {},
      el("strong", {}, el(`span.disc.${each.side}`), each.name),
      el("span.figure", {}, `${Math.round(each.accuracy)}%`),
      el("span.note", {}, `${labels.accuracy} · ${each.errors}`),
    );
  const details = [result, day, labels[speed], opening].filter(Boolean).join(" · ");
  return el("header", {}, el("div", {}, el("h1", {}, title), el("p.note", {}, details)), sides.map(side));
}

export function gamePage(data) {
  const { summary, frames, moves, moments, highlights, overview } = data;
  // The user's own key moments lead.
  const rank = (moment) => (moment.key ? 0 : 2) + (summary.user && moment.side !== summary.user ? 1 : 0);
  const ordered = moments.toSorted((one, other) => rank(one) - rank(other));
  const told = [...ordered, ...highlights];
  const [board, story, graph, list, chips] = ["board", "story.card", "chart", "moves.card", "chips"].map((name) =>
    el(`div.${name}`),
  );
  const [caption, status] = [el("p.caption", { "aria-live": "polite" }), el("span.status")];
  let bottom = summary.user ?? (frames.length ? "white" : (moments[0]?.side ?? "white"));
  // In a moment's scene, or with no moment at a frame of the game.
  let place = { moment: ordered[0], part: "consequence", line: null, at: 0 };

  const shown = () => (place.moment ? framesOf(place) : frames);
  const go = (change) => {
    place = { ...place, ...change };
    draw();
  };
  const showMoment = (moment) => moment && go({ moment, part: "consequence", line: null, at: 0 });
  const showFrame = (at) => go({ moment: null, line: null, at });
  const step = (by) => go({ at: Math.max(0, Math.min(shown().length - 1, place.at + by)) });
  const nearest = (by) =>
    by > 0 ? moments.find((each) => each.frame > place.at) : moments.findLast((each) => each.frame <= place.at);
  const jump = (by) =>
    showMoment(place.moment ? told.at((told.indexOf(place.moment) + by) % told.length) : nearest(by));
  const flip = () => {
    bottom = bottom === "white" ? "black" : "white";
    draw();
  };

  function draw() {
    const { moment, part, line, at } = place;
    const frame = shown()[at];
    if (!frame) return setChildren(story, el("p", {}, labels.nothing));
    const inGame = moment ? moment.frame : at;
    drawBoard(board, frame, { bottom, next: moment && shown()[at + 1]?.uci });
    const score = moves[at - 1]?.score.replace(/^\d/, "+$&");
    setChildren(
      status,
      el("strong", {}, frame.label ?? labels.start),
      " ",
      moment ? el("span.sum", {}, frame.sum) : score,
    );
    caption.textContent = moment
      ? line
        ? capital(line.note)
        : (moment[part].steps[at - 1] ?? moment[part].headline)
      : "";
    const hint = told.length ? labels.choose : labels["no-mistakes"];
    setChildren(story, moment ? drawMoment(place, go) : el("p.note", {}, hint));
    setChildren(graph, moves.length > 0 && drawGraph(data, { frame: inGame, showFrame, showMoment }));

    const chip = (each) =>
      el(
        `button.chip.${each.label ?? ""}`,
        { "aria-pressed": `${each === moment}`, onclick: () => showMoment(each) },
        marked(each.title, each.label),
      );
    const row = (title, own) => own.length > 0 && el("div", {}, el("h3", {}, title), own.map(chip));
    setChildren(
      chips,
      row(
        labels["key-moments"],
        ordered.filter((each) => each.key),
      ),
      row(
        labels["other-moments"],
        ordered.filter((each) => !each.key),
      ),
      row(labels.highlights, highlights),
    );
    const move = (each, index) => {
      const own = told.find((other) => other.frame === index + 1);
      const label = moves[index]?.label ?? own?.label;
      const text = marked(index > 0 ? each.label.replace(/^\d+\.\.\. /, "") : each.label, label);
      return el(
        `button.move.${label ?? ""}`,
        {
          "aria-current": inGame === index + 1 && "step",
          onclick: () => (own ? showMoment(own) : showFrame(index + 1)),
        },
        text,
      );
    };
    setChildren(list, frames.slice(1).map(move)).hidden = frames.length < 2;
  }

  const button = (text, name, onclick) => el("button", { "aria-label": name, title: name, onclick }, text);
  const controls = el(
    "div.controls",
    {},
    button("←", labels.back, () => step(-1)),
    button("→", labels.forward, () => step(1)),
    status,
    button("⇅", labels.flip, flip),
  );
  const other = () =>
    place.moment?.correct && go({ part: place.part === "correct" ? "consequence" : "correct", line: null, at: 0 });
  onKeys({
    ArrowLeft: () => step(-1),
    ArrowRight: () => step(1),
    n: () => jump(1),
    p: () => jump(-1),
    b: other,
    f: flip,
    Escape: () => place.moment?.frame && showFrame(place.moment.frame),
  });
  draw();
  const keys = el("p.note.keys", {}, labels.keys);
  return [
    drawHeading(summary),
    overview.map((text) => el("p.overview", {}, text)),
    el(
      "main.split",
      {},
      el("div.stage", {}, board, controls, caption, graph),
      el("div.side", {}, chips, story, list, keys),
    ),
  ];
}
