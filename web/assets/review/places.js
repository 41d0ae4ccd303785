// Places in a review: how they are written in the address, and where a move on the board leads.

import { reach } from "plytale/board/notation.js";
import { inAddress, numberInAddress } from "plytale/lib/address.js";
import { movesOf } from "plytale/review/card.js";

const MODES = /** @type {const} */ (["try", "hint", "shown", "why", "plan", "done"]);

/** @param {Review} review @param {number} ply @returns {Path} */
export const gameTo = (review, ply) => ({
  fen: review.fen ?? "",
  moves: review.moves.slice(0, ply).map((own) => own.san),
});

/** @param {Review} review @param {Place} place */
export const storedCard = (review, { ply, card }) =>
  card === undefined ? review.cards.find((own) => ply !== undefined && own.ply === ply) : review.cards[card];

/** The path to a place, up to and with the reader's own moves. @param {Review} review @param {Place} place @returns {Path} */
export function pathTo(review, { ply = 0, card, own = [] }) {
  const { fen, moves } = card === undefined ? gameTo(review, ply) : { fen: review.cards[card].fen, moves: [] };
  return { fen, moves: [...moves, ...own] };
}

/** An address that names nothing in this review gives its first place. @param {Review} review @returns {Place} */
export function placeInAddress(review) {
  const [ply, card, part, line, at] = ["ply", "card", "part", "line", "at"].map(numberInAddress);
  const [own, tried] = [inAddress("own")?.split(" "), inAddress("tried")];
  const place = { ply, card, own, part, line, at, tried, mode: MODES.find((mode) => mode === inAddress("mode")) };
  const isThere =
    card === undefined ? !!review.fen && (ply ?? Infinity) <= review.moves.length : card < review.cards.length;
  if (isThere && reach(pathTo(review, place))) return place;
  return review.fen || review.cards.length === 0 ? { mode: place.mode } : { card: 0 };
}

/** @param {Place} place */
export function addressOf({ ply, card, own, mode, tried, part, line, at }) {
  return { ply, card, own: own?.join(" "), mode, tried, part, line, at };
}

/** @param {Review} review @param {Card} card @returns {Place} */
export const placeOf = (review, card) => (card.ply ? { ply: card.ply } : { card: review.cards.indexOf(card) });

/** Whether the reader can be asked to do better. @param {Review} review @param {Card} card */
export const isOwnMistake = (review, card) =>
  card.side === review.heading.user && card.parts[1]?.kind === "correct" && !!card.best && card.best !== card.played;

/** The costliest moment, of the reader's own if they have any. @param {Review} review */
export function worstOf(review) {
  const errors = review.cards.filter((card) => card.lost && card.ply);
  const own = errors.filter((card) => card.side === review.heading.user);
  return (own.length > 0 ? own : errors).toSorted((one, other) => (other.lost ?? 0) - (one.lost ?? 0)).at(0);
}

/** The cards that the review stops at, in the game's order: the key ones, and all the reader's mistakes. @param {Review} review */
export function stopsOf(review) {
  const worst = worstOf(review);
  /** @param {Card} card */
  const isOwn = (card) => card.side === review.heading.user && ["mistake", "blunder"].includes(card.grade ?? "");
  return review.cards.filter((card) => card.is_key || card === worst || isOwn(card));
}

/**
 * The place at the end of some moves, which start where the game or a card does.
 * @param {Review} review @param {number | undefined} card @param {string[]} moves @returns {Place}
 */
export function placeAfter(review, card, moves) {
  const first = card === undefined ? undefined : review.cards[card];
  if (first)
    return moves.length === 0 || `${moves}` === (first.starts_after ? "" : first.played)
      ? { card }
      : { card, own: moves };
  const leaves = moves.findIndex((san, index) => san !== review.moves[index]?.san);
  return leaves < 0 ? { ply: moves.length } : { ply: leaves, own: moves.slice(leaves) };
}

/**
 * Where the story itself has those moves, if it does.
 * @param {Review} review @param {number | undefined} from @param {string[]} moves @returns {Place | undefined}
 */
export function searchedPlace(review, from, moves) {
  const cards = from === undefined ? review.cards.filter((card) => card.ply) : [review.cards[from]];
  for (const card of cards) {
    const before = card.ply ? gameTo(review, card.ply - 1).moves : [];
    const rest = moves.slice(before.length);
    if (rest.length === 0 || before.some((san, index) => san !== moves[index])) continue;
    for (const [index, part] of card.parts.entries()) {
      const line = [undefined, ...part.lines].findIndex((own) => rest.every((san, n) => san === movesOf(part, own)[n]));
      const isOverview = line === 0 && rest.length === 1 && !card.starts_after;
      const spot = {
        part: index || undefined,
        line: line > 0 ? line - 1 : undefined,
        at: isOverview ? undefined : rest.length,
      };
      if (line >= 0) return { ...placeOf(review, card), ...spot };
    }
  }
}
