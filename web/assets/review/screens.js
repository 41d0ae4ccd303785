// What a review shows at each place.

import { arrowFor, extended, GLYPHS, numbered, pictureOf, written } from "plytale/board/notation.js";
import { isMate, legalMoves } from "plytale/board/rules.js";
import { el } from "plytale/lib/dom.js";
import { isServed } from "plytale/lib/server.js";
import { button, note } from "plytale/lib/widgets.js";
import { say, spelt } from "plytale/lib/words.js";
import { atSpot, drawLines, drawParts, drawPlayOn, titleOf } from "plytale/review/card.js";
import { gameTo, isOwnMistake, pathTo, placeAfter, storedCard } from "plytale/review/places.js";
import { excuse } from "plytale/review/retry.js";
import { retryScreen } from "plytale/review/retry-screen.js";

/**
 * @typedef {object} Visit A reader at one place of a review.
 * @property {Review} review
 * @property {boolean} isTold
 * @property {Place} place
 * @property {(place: Place) => void} go
 * @property {(card: Card) => void} open
 * @property {(path: Path, plan?: boolean) => Answer} ask
 * @property {() => void} askAgain
 * @property {(card: Card, isSolved: boolean) => void} record
 * @property {Visit["record"]} recordTry The same, unless the move came from the address and not from the board.
 * @property {(card: Card) => boolean} isSolved
 * @property {(card: Card) => boolean} hasTried
 *
 * @typedef {Pick<import("plytale/board/stage.js").Scenery, "picture" | "title" | "sentence" | "verdict" | "isWaiting" | "body"> & Ways} Screen
 *
 * @typedef {object} Ways
 * @property {Path} path From the start of the game, or of a card that is not from it, to the board.
 * @property {number} [ply] Given where the board is one of the game's.
 * @property {Place | null} [back]
 * @property {Place | null} [forward]
 * @property {Balance} [balance] The score of a board that is not.
 * @property {Place} [retry] Given while the reader is looking for a better move.
 */

/** @param {Path} path */
const withoutLast = ({ fen, moves }) => ({ fen, moves: moves.slice(0, -1) });

/** @param {Visit} visit @returns {Screen} */
export function screenAt(visit) {
  const { review, place } = visit;
  const [card, path] = [storedCard(review, place), pathTo(review, place)];
  if (place.mode === "plan") return answerScreen(visit, path, true);
  if (place.own) return answerScreen(visit, path, false);
  if (card) {
    const before = card.ply ? withoutLast(path) : path;
    const isRetry = ["try", "hint", "shown"].includes(place.mode ?? "") && isOwnMistake(review, card);
    return isRetry ? retryScreen(visit, card, before) : cardScreen(visit, card, before);
  }
  const isAsked = place.mode === "why" || review.moves[path.moves.length - 1]?.label;
  return isServed && isAsked && path.moves.length > 0 ? answerScreen(visit, path, false) : moveScreen(visit, path);
}

/** The ways on from a board that is in no card's line. @param {Visit} visit @param {Path} path */
function waysFrom({ review, place }, path) {
  const ply = place.own || place.card !== undefined ? undefined : place.ply;
  const earlier = place.mode === "plan" ? path.moves : path.moves.slice(0, -1);
  const back =
    ply === 0 && !place.mode
      ? {}
      : place.card !== undefined && !place.own
        ? null
        : placeAfter(review, place.card, earlier);
  return { ply, back, forward: ply !== undefined && ply < review.moves.length ? { ply: ply + 1 } : null };
}

/** @param {Visit} visit @param {Path} path */
function drawWaysOut({ review, place, go }, path) {
  const base = placeAfter(review, place.card, path.moves);
  const isAway = place.own || place.at !== undefined;
  const canPlan = isServed && place.mode !== "plan" && legalMoves(pictureOf(path).position).length > 0;
  return [
    canPlan && button("plan", say("ask-plan"), () => go({ ...base, mode: "plan" })),
    !!isAway && button("leave", say("back-to-game"), () => go({ ply: place.ply, card: place.card })),
  ];
}

/** @param {Visit} visit */
function drawOwnLine({ review, place }) {
  const moves = written(pathTo(review, { ...place, own: [] }), place.own ?? []);
  return moves.length > 1 && note(say("line-so-far", { kind: say("your-line"), moves: moves.join(" ") }));
}

/** A move of the game that has no card. @param {Visit} visit @param {Path} path @returns {Screen} */
function moveScreen(visit, path) {
  const ply = path.moves.length;
  const own = visit.review.moves.at(ply - 1);
  const ways = { path, picture: pictureOf(path), ...waysFrom(visit, path) };
  const hint = note(say(isServed ? "play-any-move" : "play-searched-moves"));
  if (!own || ply === 0) return { ...ways, title: say("start"), sentence: say("start-position"), body: hint };
  const before = gameTo(visit.review, ply - 1);
  const [move, best] = [numbered(pictureOf(before).position, own.san), spelt(own.best ?? "")];
  const id = !own.best ? "was-played" : own.label ? `was-${own.label}` : own.best === own.san ? "was-best" : "was-fine";
  const why = isServed && button("why", say("ask-why"), () => visit.go({ ply, mode: "why" }));
  return {
    ...ways,
    picture: { ...ways.picture, grade: own.label, arrows: own.label ? arrowFor(before, own.best, "best") : [] },
    title: el(`span.name.${own.label ?? ""}`, {}, move, own.label && GLYPHS[own.label]),
    sentence: say(id, { move: spelt(own.san), best }),
    body: [el("div.actions", {}, why, drawWaysOut(visit, path)), hint],
  };
}

/** The answer about a path's last move, or about its end. @param {Visit} visit @param {Path} path @param {boolean} plan @returns {Screen} */
function answerScreen(visit, path, plan) {
  const { review, place } = visit;
  const answer = visit.ask(path, plan);
  const before = plan ? path : withoutLast(path);
  if (answer.state === "done") return cardScreen(visit, answer.card, before);
  const [picture, san] = [pictureOf(path), path.moves.at(-1) ?? ""];
  const isBest = place.own?.length === 1 && place.ply !== undefined && review.moves[place.ply]?.best === san;
  const known = isMate(picture.position) ? "is-mate" : isBest && "is-best";
  const waiting = plan && answer.state === "waiting" ? say("thinking-of-plan") : excuse(answer, san);
  const again = answer.state === "failed" && button("again", say("ask-again"), visit.askAgain);
  return {
    path,
    picture,
    ...waysFrom(visit, path),
    title: plan ? say(`${picture.position.turn}-to-move`) : numbered(pictureOf(before).position, san),
    sentence: answer.state === "offline" && known ? say(known, { move: spelt(san) }) : waiting,
    isWaiting: answer.state === "waiting",
    body: [el("div.actions", {}, again, drawWaysOut(visit, path)), drawOwnLine(visit)],
  };
}

/** @param {Visit} visit @param {Card} card @param {Path} before The path to the card's position. @returns {Screen} */
function cardScreen(visit, card, before) {
  const { review, place, go } = visit;
  const spot = atSpot(card, place);
  const path = extended(before, ...spot.path.moves);
  /** @param {Spot | null} to @returns {Place | null} */
  const at = (to) => to && { ...place, part: undefined, line: undefined, at: undefined, ...to };
  /** @param {Spot} to */
  const goTo = (to) => go(at(to) ?? place);
  // At a move of the game, the arrows go on through the game until the reader enters a line.
  const isAtMove = spot.index === 0 && spot.at === undefined;
  const outer = waysFrom(visit, pathTo(review, place));
  const inGame = isAtMove && outer.ply !== undefined && place.mode !== "plan";
  const canRetry = review.cards.includes(card) && isOwnMistake(review, card) && isAtMove;
  const followUps = (card.follow_ups ?? []).map(({ line, move, text }) =>
    button("question", text, () =>
      go({ ...placeAfter(review, place.card, extended(before, ...line, move).moves), mode: "why" }),
    ),
  );
  return {
    path,
    ply: isAtMove ? outer.ply : undefined,
    picture: spot.picture,
    title: titleOf(card, spot, card.ply ? review.heading.user : null),
    sentence: spot.sentence,
    balance: spot.balance,
    back: at(spot.back) ?? (spot.index > 0 ? at({}) : outer.back),
    forward: inGame ? outer.forward : at(spot.forward),
    body: [
      drawParts(card, spot.index, goTo),
      el(
        "div.actions",
        {},
        drawPlayOn(spot, goTo),
        canRetry && button("retry", say("retry"), () => go({ ply: place.ply, card: place.card, mode: "try" })),
        drawWaysOut(visit, path),
      ),
      drawOwnLine(visit),
      followUps.length > 0 && isAtMove && el("div.questions", {}, el("h3", {}, say("ask-next")), followUps),
      drawLines(card, spot, goTo),
      card.is_first_look && note(say("first-look")),
      !!card.depth && note(say("answer-depth", { depth: card.depth })),
    ],
  };
}
