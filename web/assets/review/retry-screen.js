// A review at a mistake of the reader's own, while they look for a better move.

import { arrowFor, extended, pictureOf, reach } from "plytale/board/notation.js";
import { el } from "plytale/lib/dom.js";
import { button, note } from "plytale/lib/widgets.js";
import { say, spelt } from "plytale/lib/words.js";
import { atSpot, drawLines, drawPlayOn, nameOfCard, titleOf } from "plytale/review/card.js";
import { hintAt, judge, pictureOfTry } from "plytale/review/retry.js";

/** @typedef {import("plytale/review/screens.js").Visit} Visit */
/** @typedef {import("plytale/review/screens.js").Screen} Screen */

/** The better move, as one that has been played. Its headline would say "Better was". @param {Card} card @returns {Card} */
function asPlayed(card) {
  const part = card.parts[1];
  const summary = part.steps[0]?.text ?? say("is-best", { move: spelt(card.best ?? "") });
  return { ...card, played: card.best, grade: "good", is_key: false, summary, parts: [part] };
}

/** @param {Visit} visit @param {Card} card @param {Path} before @param {string} tried @returns {import("plytale/review/retry.js").Attempt} */
function attemptOf({ ask, place }, card, before, tried) {
  if (tried === card.best) {
    const verdict = place.mode === "shown" ? undefined : { text: say("right"), isRight: true };
    return { outcome: "right", card: asPlayed(card), verdict };
  }
  /** @returns {Answer} */
  const answer = () => (tried === card.played ? { state: "done", card } : ask(extended(before, tried)));
  return judge({ fen: card.fen, solution: [card.best ?? ""], tried }, answer);
}

/** @param {Visit} visit @param {Card} card @param {Path} before The path to the card's position. @returns {Screen} */
export function retryScreen(visit, card, before) {
  const { place, go } = visit;
  const [best, base] = [card.best ?? "", { ply: place.ply, card: place.card }];
  const isHinted = place.mode === "hint";
  /** @type {Place} */
  const retry = { ...base, mode: isHinted ? "hint" : "try" };
  const showMe = button("show-me", say("show-me"), () => {
    visit.record(card, false);
    go({ ...base, mode: "shown", tried: best });
  });
  if (!place.tried || !reach(extended(before, place.tried))) {
    const [arrows, squares] = [arrowFor(before, card.played, "played"), isHinted ? hintAt(before, best) : []];
    const task = say("retry-task", { move: nameOfCard(card) });
    return {
      path: before,
      ply: card.ply ? card.ply - 1 : undefined,
      retry,
      picture: { ...pictureOf(before), arrows, squares },
      title: say("your-turn"),
      sentence: isHinted ? `${task} ${say("hint-piece")}` : task,
      body: el(
        "div.actions",
        {},
        button("hint", say("hint"), !isHinted && (() => go({ ...base, mode: "hint" }))),
        showMe,
      ),
      back: card.ply ? { ply: card.ply - 1 } : null,
      forward: base,
    };
  }

  const attempt = attemptOf(visit, card, before, place.tried);
  const [spot, isRight] = [atSpot(attempt.card, place), attempt.outcome === "right"];
  if (attempt.verdict) visit.recordTry(card, isRight);
  /** @param {Spot} to */
  const at = (to) => ({ ...base, mode: place.mode, tried: place.tried, ...to });
  const playOn = drawPlayOn(spot, (to) => go(at(to)));
  const actions = isRight
    ? [playOn, button("game-move", say("show-game-move"), () => go(base))]
    : [
        button("try-again.primary", say("try-again"), () => go(retry)),
        playOn,
        button("hint", say("hint"), () => go({ ...base, mode: "hint" })),
        showMe,
      ];
  return {
    path: extended(before, ...spot.path.moves),
    picture: { ...pictureOfTry(attempt, spot), isLocked: !isRight },
    balance: spot.balance,
    title: titleOf(attempt.card, spot),
    verdict: spot.isAtMove ? attempt.verdict : undefined,
    sentence: spot.sentence,
    isWaiting: attempt.isWaiting,
    back: spot.back ? at(spot.back) : retry,
    forward: spot.forward && at(spot.forward),
    body: [
      el("div.actions", {}, actions),
      isRight && [el("h3", {}, say("in-the-game", { move: nameOfCard(card) })), el("p.reason", {}, card.summary)],
      drawLines(attempt.card, spot, (to) => go(at(to))),
      card.is_first_look && note(say("first-look")),
      !!attempt.card.depth && note(say("answer-depth", { depth: attempt.card.depth })),
    ],
  };
}
