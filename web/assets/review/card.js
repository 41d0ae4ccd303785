// A card at one spot in its lines: the board, the sentence for it, and the folds that list the lines.

import { arrowFor, extended, GLYPHS, numbered, pictureOf, written } from "plytale/board/notation.js";
import { el } from "plytale/lib/dom.js";
import { button, fold, note, tabs, themeTags } from "plytale/lib/widgets.js";
import { say, spelt } from "plytale/lib/words.js";

const KINDS = /** @type {const} */ (["refuted", "road", "branch", "engine"]);

/** @param {Card} card @returns {Path} */
const startOf = (card) => ({ fen: card.fen, moves: [] });

/** The move with its number and glyph. Only a highlight earns a "!". @param {Card} card */
export function nameOfCard(card) {
  const { position } = pictureOf(startOf(card));
  if (!card.played) return say(`${card.side}-to-move`);
  const number = position.number - (card.starts_after && card.side === "black" ? 1 : 0);
  return (
    numbered({ number: Math.max(1, number), turn: card.side }, card.played) + (GLYPHS[badgeOf(card) ?? "equal"] ?? "")
  );
}

/** @param {Card} card */
export const badgeOf = (card) => (card.grade === "good" && !card.is_key ? null : card.grade);

/**
 * It names the move that has just been made on the board.
 * @param {Card} card @param {ReturnType<typeof atSpot>} spot @param {Side | null} [user]
 */
export function titleOf(card, { index, part, path, isAtMove }, user) {
  /** @param {string} name @param {string | null} [rest] */
  const title = (name, rest, classes = "") => [
    el(`span.name.${classes}`, {}, name),
    rest && el("span.grade", {}, rest),
  ];
  if (isAtMove || path.moves.length === 0) {
    const grade = card.grade && say(card.grade === "good" && !card.is_key ? "best-move" : card.grade);
    return title(
      nameOfCard(card),
      grade && user && user !== card.side ? say("by-opponent", { grade }) : grade,
      card.grade ?? "",
    );
  }
  const last = path.moves.length - 1;
  const name = written({ fen: path.fen, moves: path.moves.slice(0, last) }, path.moves.slice(last))[0];
  const first = index === 0 && card.played ? nameOfCard(card) : written(startOf(card), path.moves.slice(0, 1))[0];
  const isFirst = last === 0 && !card.starts_after;
  return title(name, isFirst ? say(part.kind) : say("in-line-of", { move: first }));
}

/** The button that enters a line stays in its place to go on through it. @param {ReturnType<typeof atSpot>} spot @param {(spot: Spot) => void} go */
export function drawPlayOn({ at, forward }, go) {
  const label = say(at === undefined ? "show-line" : forward ? "next-move" : "end-of-line");
  return (!!forward || at !== undefined) && button("show-line", label, forward && (() => go(forward)));
}

/** A card for moves that have no sentences of their own. @param {string} fen @param {string[]} moves @param {string} summary @returns {Card} */
export function plainCard(fen, moves, summary) {
  const start = { fen, moves: [] };
  const steps = moves.map((san, index) => {
    const text = say("line-so-far", {
      kind: say("engine"),
      moves: written(start, moves.slice(0, index + 1)).join(" "),
    });
    return { san, text: index === 0 ? null : text };
  });
  const parts = [
    { kind: /** @type {const} */ ("merit"), headline: summary, steps, closing: null, notes: [], lines: [] },
  ];
  return {
    fen,
    played: moves[0],
    side: pictureOf(start).position.turn,
    grade: null,
    best: null,
    summary,
    themes: [],
    parts,
  };
}

/** The moves of a part's steps, or of one of its other lines. @param {Part} part @param {SideLine} [line] */
export function movesOf(part, line) {
  const steps = part.steps.map((step) => step.san);
  return line ? [...steps.slice(0, line.after), ...line.moves] : steps;
}

/**
 * What there is at a spot. A spot that the card lacks is taken as the nearest that it has.
 * @param {Card} card @param {Spot} wanted
 */
export function atSpot(card, wanted) {
  const index = Math.min(wanted.part ?? 0, card.parts.length - 1);
  const part = card.parts[index];
  const line = wanted.line === undefined ? undefined : part.lines[wanted.line];
  const all = movesOf(part, line);
  const opens = index === 0 && (card.starts_after || !card.played) ? 0 : Math.min(1, part.steps.length);
  const at = Math.min(wanted.at ?? opens, all.length);
  const [isOverview, isAside] = [wanted.at === undefined || at === 0, !!line && at > line.after];
  const path = { fen: card.fen, moves: all.slice(0, Math.max(at, opens)) };
  const step = isAside ? undefined : part.steps[path.moves.length - 1];

  let sentence = index === 0 ? card.summary : part.headline;
  if (line && isAside) {
    const moves = written(extended(startOf(card), ...all.slice(0, line.after)), all.slice(line.after, at)).join(" ");
    sentence = say("line-so-far", { kind: say(line.kind), moves });
  } else if (!isOverview) {
    sentence = [step?.text ?? part.headline, at === part.steps.length && part.closing].filter(Boolean).join(" ");
  }

  const isBad = part.kind === "consequence" || part.kind === "alternative";
  /** An overview has an arrow for each move that it names. @type {typeof arrowFor} */
  const named = (from, san, kind) => (isOverview && isNamedIn(san, sentence) ? arrowFor(from, san, kind) : []);
  const coming = isBad || opens === 0 ? named(path, all[opens], isBad ? "threat" : "best") : [];
  const better = part.kind === "consequence" && opens > 0 ? named(startOf(card), card.best, "best") : [];
  const isAtMove = index === 0 && !isAside && path.moves.length === opens;
  /** @type {Picture["grade"]} */
  const grade = isAtMove && opens === 1 ? badgeOf(card) : null;
  const picture = {
    ...pictureOf(path),
    arrows: [...(step?.arrows ?? []), ...coming, ...better],
    squares: step?.squares,
    grade,
  };

  const here = path.moves.length;
  /** @param {number} to @returns {Spot} */
  const spotAt = (to) => ({
    part: index || undefined,
    line: line && to > line.after ? wanted.line : undefined,
    at: to,
  });
  const overview = { part: index || undefined };
  return {
    index,
    part,
    line: isAside ? line : undefined,
    at: isOverview ? undefined : at,
    path,
    picture,
    sentence,
    isAtMove,
    // A line keeps its score, but a count of moves to mate is right only at its start.
    balance:
      isAside || !part.balance
        ? undefined
        : isAtMove || !part.balance.score.includes("#")
          ? part.balance
          : { ...part.balance, score: "" },
    forward: here < all.length ? { ...spotAt(here + 1), line: line && wanted.line } : null,
    back: isOverview ? null : here - 1 <= opens ? overview : spotAt(here - 1),
  };
}

/** @param {Card} card @param {ReturnType<typeof atSpot>} spot @param {(spot: Spot) => void} go */
export function drawLines(card, { index, part, line, at }, go) {
  const [key, own] = [`${card.fen} ${card.played} ${index}`, index || undefined];
  const steps = part.steps.flatMap(({ text }, before) => {
    const current = { "aria-current": !line && at === before + 1 && "step" };
    return text
      ? [
          el(
            "li",
            {},
            button("step", text, () => go({ part: own, at: before + 1 }), current),
          ),
        ]
      : [];
  });
  /** @param {SideLine} other @param {number} number */
  const drawLine = (other, number) => {
    const moves = written({ fen: card.fen, moves: movesOf(part).slice(0, other.after) }, other.moves).map((text, n) => {
      const spot = { part: own, line: number, at: other.after + n + 1 };
      return button("move", text, () => go(spot), { "aria-current": other === line && at === spot.at && "step" });
    });
    return el(`li.${other.kind}`, {}, moves, other.note && el("span.note", {}, ` ${other.note}`));
  };
  const groups = KINDS.map((kind) => {
    const lines = part.lines.flatMap((other, number) => (other.kind === kind ? [drawLine(other, number)] : []));
    return lines.length > 0 && [el("h3", {}, say(kind)), el("ul.lines", {}, lines)];
  });
  const proof = [
    el("p.headline", {}, part.headline),
    steps.length > 0 && el("ol.steps", {}, steps),
    part.closing && el("p.closing", {}, part.closing),
    part.notes.map((text) => note(text)),
    card.themes.length > 0 && el("p", {}, themeTags(card.themes)),
  ];
  return [
    (steps.length > 0 || part.headline !== card.summary) && fold(`proof ${key}`, say("proof"), proof),
    part.lines.length > 0 && fold(`lines ${key}`, say("other-lines"), groups),
  ];
}

/** The switch between a card's two scenes. @param {Card} card @param {number} index @param {(spot: Spot) => void} go */
export function drawParts(card, index, go) {
  /** @type {[number, string][]} */
  const options = card.parts.map((part, own) => [own, say(part.kind)]);
  return options.length > 1 && tabs(options, index, (part) => go({ part: part || undefined }));
}

/** @param {string | null | undefined} one @param {string | null | undefined} text */
export const isNamedIn = (one, text) => !!one && !!text?.includes(spelt(one).replace(/[+#]$/, ""));
