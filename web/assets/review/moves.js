// A review's lists: its moments, and all the game's moves.

import { GLYPHS, pictureOf } from "plytale/board/notation.js";
import { el } from "plytale/lib/dom.js";
import { button } from "plytale/lib/widgets.js";
import { say, spelt } from "plytale/lib/words.js";
import { badgeOf, nameOfCard } from "plytale/review/card.js";
import { gameTo, stopsOf } from "plytale/review/places.js";

/** @param {Review} review @param {Card | undefined} current @param {(card: Card) => boolean} isSolved @param {(card: Card) => void} open */
export function drawMoments(review, current, isSolved, open) {
  const stops = stopsOf(review);
  /** @param {Card} card */
  const chip = (card) => {
    const label = [
      nameOfCard(card),
      isSolved(card) && el("span.solved", { role: "img", "aria-label": say("solved") }, " ✓"),
    ];
    const attributes = { "aria-pressed": `${card === current}`, "data-key": `${card.fen} ${card.played}` };
    return button(`chip.${card.grade ?? ""}`, label, () => open(card), attributes);
  };
  /** @param {string} id @param {Card[]} cards */
  const row = (id, cards) => cards.length > 0 && el(`div.${id}`, {}, el("h3", {}, say(id)), cards.map(chip));
  const others = review.cards.filter((card) => !stops.includes(card));
  return el("div.chips", {}, row("key-moments", stops), row("other-moments", others));
}

/** @param {Review} review @param {number | undefined} current @param {(ply: number) => void} show */
export function drawMoves(review, current, show) {
  if (review.moves.length === 0) return null;
  const start = pictureOf(gameTo(review, 0)).position;
  const cells = review.moves.map(({ san, label }, index) => {
    const card = review.cards.find((own) => own.ply === index + 1);
    const grade = (card ? badgeOf(card) : label) ?? "equal";
    const here = { "aria-current": current === index + 1 && "step" };
    return button(`move.${grade}`, spelt(san) + (GLYPHS[grade] ?? ""), () => show(index + 1), here);
  });
  if (start.turn === "black") cells.unshift(el("span", {}, "…"));
  const rows = Array.from({ length: Math.ceil(cells.length / 2) }, (_, row) =>
    el("li", {}, el("span.number", {}, `${start.number + row}.`), cells.slice(2 * row, 2 * row + 2)),
  );
  return el("div.moves", {}, el("h3", {}, say("moves")), el("ol", {}, rows));
}
