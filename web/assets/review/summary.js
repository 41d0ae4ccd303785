// A review's first screen: how the game went, and how well each side played.

import { pictureOf } from "plytale/board/notation.js";
import { el } from "plytale/lib/dom.js";
import { button, note, table } from "plytale/lib/widgets.js";
import { percent, say } from "plytale/lib/words.js";
import { nameOfCard } from "plytale/review/card.js";
import { gameTo, worstOf } from "plytale/review/places.js";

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
  return el("div.errors", {}, table([say("player"), ...names], [[say("accuracy"), ...accuracy], ...rows]));
}

/**
 * @param {import("plytale/review/screens.js").Visit} visit
 * @returns {import("plytale/review/screens.js").Screen}
 */
export function summaryScreen({ review, isTold, open }) {
  const worst = worstOf(review);
  const ply = worst?.ply ?? review.moves.length;
  const path = gameTo(review, ply);
  const id = worst?.side === review.heading.user ? "your-worst" : "the-worst";
  const fallback = !isTold ? say("summary-to-come") : review.cards.length > 0 ? say("choose") : say("no-mistakes");
  return {
    path,
    ply,
    picture: { ...pictureOf(path), grade: worst?.grade },
    title: say("summary"),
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
    forward: { ply: Math.min(1, review.moves.length) },
  };
}
