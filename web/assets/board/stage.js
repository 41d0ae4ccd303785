// A board with its sentence and its controls: the layout of a review, of practice and of a puzzle.

import { createBoard } from "plytale/board/board.js";
import { otherThan } from "plytale/board/rules.js";
import { announce, el, onKeys, redraw } from "plytale/lib/dom.js";
import { button, iconButton } from "plytale/lib/widgets.js";
import { say } from "plytale/lib/words.js";

const NARROW = matchMedia("(max-width: 50rem)");

/**
 * @typedef {(() => void) | null | undefined} Action
 * @typedef {object} Scenery
 * @property {Picture} picture
 * @property {Side} bottom The side at the bottom, unless the reader has flipped the board.
 * @property {Child} title
 * @property {{text: string, isRight?: boolean}} [verdict] What the reader's last move was worth.
 * @property {string} sentence It is about the board as it stands.
 * @property {boolean} [isWaiting]
 * @property {Child} [body]
 * @property {Child} [below]
 * @property {Child} [graph]
 * @property {(side: Side) => Child} [seat]
 * @property {{win: number} | null} [balance] Null where the position has no score.
 * @property {Action} [start]
 * @property {Action} [back]
 * @property {Action} [forward]
 * @property {{label: string, action: Action}} next
 * @property {Record<string, Action>} [keys]
 */

/** @param {AbortSignal} signal @param {(san: string) => void} onMove */
export function createStage(signal, onMove) {
  const board = createBoard(onMove);
  const [top, bottom, bar] = [el("div.seat"), el("div.seat"), el("div.balance", { "aria-hidden": "true" })];
  const [panel, below, graph, controls] = ["panel", "below", "chart", "controls"].map((name) => el(`div.${name}`));
  const reading = el("div.reading", {}, panel, below);
  const table = el("div.table", {}, top, el("div.frame", {}, bar, board.node), bottom);
  const node = el("div.stage", {}, table, el("div.side", {}, reading, graph, controls));
  let isFlipped = false;
  /** @type {Scenery | undefined} */
  let shown;

  function flip() {
    isFlipped = !isFlipped;
    if (shown) show(shown);
  }

  /** @param {Scenery} scenery */
  function show(scenery) {
    const { picture, title, verdict, sentence, isWaiting, balance, start, back, forward, next } = scenery;
    const side = isFlipped ? otherThan(scenery.bottom) : scenery.bottom;
    shown = scenery;
    board.show(picture, side);
    redraw(top, scenery.seat?.(otherThan(side)));
    redraw(bottom, scenery.seat?.(side));
    bar.hidden = balance === undefined;
    bar.className = `balance ${side} ${balance ? "" : "unknown"}`;
    if (balance) bar.style.setProperty("--win", `${balance.win}%`);
    redraw(
      panel,
      el("h2", {}, title),
      verdict && el(`p.verdict.${verdict.isRight ? "right" : "wrong"}`, {}, verdict.text),
      el(`p.sentence.${isWaiting ? "waiting" : ""}`, {}, sentence),
      scenery.body,
    );
    redraw(below, scenery.below);
    redraw(graph, scenery.graph);
    redraw(
      controls,
      start !== undefined && iconButton("start", say("summary"), start),
      iconButton("back", say("back"), back),
      iconButton("forward", say("forward"), forward),
      iconButton("flip", say("flip"), flip),
      button("next.primary", next.label, next.action),
    );
    announce([verdict?.text, sentence].filter(Boolean).join(" "));
  }

  onKeys(signal, (key) => {
    if (!shown || !node.isConnected) return null;
    return { ArrowLeft: shown.back, ArrowRight: shown.forward, n: shown.next.action, f: flip, ...shown.keys }[key];
  });
  return {
    node,
    show,
    /** Brings the board and its sentence into view, after the reader has gone somewhere. */
    reveal() {
      reading.scrollTop = 0;
      if (NARROW.matches) node.scrollIntoView({ block: "start" });
    },
  };
}
