// A review's first screen, on how the game went, and its last.

import { pictureOf } from "plytale/board/notation.js";
import { hrefOf } from "plytale/lib/address.js";
import { el } from "plytale/lib/dom.js";
import { diagnosisOf } from "plytale/lib/reader.js";
import { isServed } from "plytale/lib/server.js";
import { button, note, table } from "plytale/lib/widgets.js";
import { percent, say } from "plytale/lib/words.js";
import { nameOfCard } from "plytale/review/card.js";
import { gameTo, isOwnMistake, stopsOf, worstOf } from "plytale/review/places.js";

const LABELS = /** @type {const} */ (["blunder", "mistake", "inaccuracy"]);

/** @param {Heading} heading @param {Player} player */
export function nameOfPlayer({ user }, { name, side }) {
  return side === user ? say("you", { name: name ?? say(side) }) : (name ?? say(side));
}

/** @param {Heading} heading */
function drawErrors(heading) {
  const { sides } = heading;
  const accuracy = sides.map((own) => el("span.figure", {}, own.accuracy === null ? "–" : percent(own.accuracy / 100)));
  const rows = LABELS.map((label) => [
    el(`span.${label}`, {}, say(`${label}-count`)),
    ...sides.map((own) => own.errors[label]),
  ]);
  const names = sides.map((own) => nameOfPlayer(heading, own));
  return el("div.errors", {}, table([say("game"), ...names], [[say("accuracy"), ...accuracy], ...rows]));
}

/** @typedef {import("plytale/review/screens.js").Visit} Visit */
/** @typedef {import("plytale/review/screens.js").Screen} Screen */

/** @param {Visit} visit @returns {Screen} */
export function summaryScreen({ review, isTold, open }) {
  const worst = worstOf(review);
  const ply = worst?.ply ?? (isTold ? review.moves.length : 0);
  const path = gameTo(review, ply);
  const id = worst?.side === review.heading.user ? "your-worst" : "the-worst";
  const fallback = !isTold ? say("summary-to-come") : review.cards.length > 0 ? say("choose") : say("no-mistakes");
  return {
    path,
    ply,
    picture: { ...pictureOf(path), grade: worst?.grade },
    title: [say("summary"), worst && el(`span.score.${worst.grade}`, {}, nameOfCard(worst))],
    sentence: review.summary ?? fallback,
    body: [
      worst &&
        el(
          "div.actions",
          {},
          button("worst", say(id, { move: nameOfCard(worst) }), () => open(worst)),
        ),
      review.heading.sides.some((own) => own.accuracy !== null) && drawErrors(review.heading),
      review.opening && note(review.opening),
    ],
    back: ply > 0 ? { ply: ply - 1 } : null,
    forward: ply < review.moves.length ? { ply: ply + 1 } : null,
  };
}

/** After the last moment: how the retries went, and what to do next. @param {Visit} visit @returns {Screen} */
export function closingScreen({ review, isTold, isSolved, hasTried }) {
  const { sides, user, speed } = review.heading;
  const [ply, own] = [review.moves.length, stopsOf(review).filter((card) => isOwnMistake(review, card))];
  const [path, name] = [gameTo(review, ply), sides.find((player) => player.side === user)?.name];
  const score = own.some(hasTried) && say("retries", { solved: own.filter(isSolved).length, all: own.length });
  const links = [
    !!name && !!speed && el("a.button", { href: hrefOf(diagnosisOf(name)) }, say("find-weak-spots")),
    el("a.button", { href: hrefOf({ list: 1 }) }, say("another-game")),
  ];
  return {
    path,
    ply,
    picture: pictureOf(path),
    title: say(isTold ? "review-done" : "more-to-come"),
    sentence: [say("final-position"), score].filter(Boolean).join(" "),
    body: isServed && el("div.actions", {}, links),
    back: ply > 0 ? { ply: ply - 1 } : null,
  };
}
