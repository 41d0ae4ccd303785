// Trying to find a move: what a try is worth, and how to show that without giving the answer away.

import { arrowFor, pictureOf } from "plytale/board/notation.js";
import { isMate } from "plytale/board/rules.js";
import { say, spelt } from "plytale/lib/words.js";
import { isNamedIn, plainCard } from "plytale/review/card.js";

/** @typedef {{outcome: "right" | "wrong" | "open", card: Card, verdict?: {text: string, isRight?: boolean}, isWaiting?: boolean}} Attempt */

/** What to say in place of an answer that is not there. @param {Answer} answer @param {string} san */
export function excuse(answer, san) {
  if (answer.state === "failed") return answer.cause;
  return say(answer.state === "waiting" ? "thinking" : "not-searched", { move: spelt(san) });
}

/**
 * A wrong move's card, with only its refutation.
 * @param {Card} card @param {string} best @returns {Card}
 */
function withoutAnswer(card, best) {
  const [part] = card.parts;
  const grade = say(`is-${card.grade ?? "playable"}`, { move: spelt(card.played ?? "") });
  const sentences = part.headline.split(/(?<=\.) /);
  const spoiler = sentences.findIndex((text) => [best, card.best].some((own) => isNamedIn(own, text)));
  const safe = spoiler < 0 ? sentences : sentences.slice(0, spoiler);
  // The first sentence is only the verdict.
  const summary = safe.length < 2 || card.grade === "playable" ? grade : safe.join(" ");
  const engine = part.lines.find((line) => line.kind === "engine")?.moves ?? [];
  const plain = plainCard(card.fen, [card.played ?? "", ...engine.slice(0, 5)], summary).parts[0];
  const own =
    part.steps.length > 1
      ? { ...part, headline: summary, notes: [] }
      : { ...plain, kind: part.kind, balance: part.balance };
  return { ...card, summary, best: null, themes: [], parts: [own], follow_ups: [] };
}

/**
 * @param {{fen: string, solution: string[], tried: string}} task
 * @param {() => Answer} ask Gives the explanation of the try.
 * @returns {Attempt}
 */
export function judge({ fen, solution, tried }, ask) {
  /** @param {string} id @param {Card} card @returns {Attempt} */
  const right = (id, card) => ({ outcome: "right", card, verdict: { text: say(id), isRight: true } });
  if (isMate(pictureOf({ fen, moves: [tried] }).position)) {
    return right("right", plainCard(fen, [tried], say("is-mate", { move: spelt(tried) })));
  }
  const answer = ask();
  const told = answer.state === "done" ? answer.card : null;
  const isSound = told?.grade === "good" || told?.grade === "equal";
  if (tried === solution[0]) {
    const isWaiting = answer.state === "waiting";
    const plain = plainCard(fen, solution, isWaiting ? excuse(answer, tried) : say("is-best", { move: spelt(tried) }));
    return { ...right("right", told && isSound ? told : plain), isWaiting };
  }
  if (!told) {
    const card = plainCard(fen, [tried], excuse(answer, tried));
    return { outcome: "open", card, isWaiting: answer.state === "waiting" };
  }
  if (isSound) return right("also-right", told);
  return { outcome: "wrong", card: withoutAnswer(told, solution[0]), verdict: { text: say("not-right") } };
}

/**
 * A try's board, with a tick on a right move and an arrow for the refutation of a wrong one.
 * @param {Attempt} attempt @param {{picture: Picture, isAtMove: boolean, path: Path, part: Part}} spot @returns {Picture}
 */
export function pictureOfTry({ outcome, verdict }, { picture, isAtMove, path, part }) {
  if (!verdict || !isAtMove) return picture;
  return outcome === "right"
    ? { ...picture, grade: "right" }
    : { ...picture, arrows: arrowFor(path, part.steps[1]?.san, "threat") };
}

/** The ring around the piece that is to move. @param {Path} path @param {string} best */
export const hintAt = (path, best) => arrowFor(path, best, "best").map((arrow) => arrow.from);
