// One moment's summary and scenes.

import { el, labels, tabs } from "plytale/dom.js";

const MARKS = { blunder: "??", mistake: "?", inaccuracy: "?!", good: "!" };
const LINES = ["refuted", "road", "branch", "engine"];

export const marked = (title, label) => title + (MARKS[label] ?? "");

// The boards of a scene, or of one of its other lines.
export function framesOf({ moment, part, line }) {
  const frames = (line ?? moment[part]).frames;
  const played = part === "consequence" ? moment.mistake : moment[part].start;
  return [{ ...frames[0], ...played }, ...frames.slice(1)];
}

// `go` takes the parts of the place that change.
export function drawMoment(place, go) {
  const { moment, part, line, at } = place;
  const scene = moment[part];
  const step = (text, index) => {
    const isCurrent = !line && at === index + 1;
    return el(
      "li",
      {},
      el(
        "button.step",
        { "aria-current": isCurrent && "step", onclick: () => go({ line: null, at: index + 1 }) },
        text,
      ),
    );
  };
  const other = (each) => {
    const move = (frame, index) =>
      el(
        "button.move",
        {
          "aria-current": each === line && at === each.ply + index && "step",
          onclick: () => go({ line: each, at: each.ply + index }),
        },
        index > 0 ? frame.label.replace(/^\d+\.\.\. /, "") : frame.label,
      );
    return el(`li.${each.kind}`, {}, each.frames.slice(each.ply).map(move), " ", el("span.note", {}, each.note));
  };
  const group = (kind) => {
    const lines = scene.lines.filter((each) => each.kind === kind);
    return lines.length > 0 && [el("h3", {}, labels[kind]), el("ul.lines", {}, lines.map(other))];
  };
  const parts =
    moment.label === "good"
      ? { consequence: labels.merit, correct: labels.alternative }
      : { consequence: labels.consequence, correct: labels.correct };
  return [
    el(
      "h2",
      {},
      el(`span.${moment.label ?? ""}`, {}, marked(moment.title, moment.label)),
      moment.themes.map((theme) => el("span.theme", {}, theme)),
    ),
    moment.summary && el("p.summary", {}, moment.summary),
    moment.correct && tabs(parts, part, (chosen) => go({ part: chosen, line: null, at: 0 })),
    el("p.headline", {}, scene.headline),
    el("ol.steps", {}, scene.steps.map(step)),
    scene.closing && el("p.closing", {}, scene.closing),
    scene.notes.map((note) => el("p.note", {}, note)),
    LINES.map(group),
  ];
}
