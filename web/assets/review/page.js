// A game's review: it joins the address, the screens and the stage.

import { extended } from "plytale/board/notation.js";
import { createStage } from "plytale/board/stage.js";
import { go as goTo, onAddress } from "plytale/lib/address.js";
import { el, redraw } from "plytale/lib/dom.js";
import { isServed } from "plytale/lib/server.js";
import { note } from "plytale/lib/widgets.js";
import { dayOf, say } from "plytale/lib/words.js";
import { keeperFor } from "plytale/progress/keeper.js";
import { dueAt, isSolved, record } from "plytale/progress/schedule.js";
import { titleOfGame } from "plytale/report/games.js";
import { createAnswers } from "plytale/review/answers.js";
import { drawGraph } from "plytale/review/graph.js";
import { drawMoments, drawMoves } from "plytale/review/moves.js";
import {
  addressOf,
  isOwnMistake,
  placeAfter,
  placeInAddress,
  placeOf,
  searchedPlace,
  stopsOf,
  storedCard,
} from "plytale/review/places.js";
import { screenAt } from "plytale/review/screens.js";
import { closingScreen, nameOfPlayer, summaryScreen } from "plytale/review/summary.js";

/** @param {Heading} heading */
function drawHeading(heading) {
  const { result, day, speed } = heading;
  const details = [result?.replaceAll("1/2", "½").replace("-", "–"), day && dayOf(day), speed && say(speed)];
  return [el("h1", {}, titleOfGame(heading)), note(details.filter(Boolean).join(" · "))];
}

/** @param {Review} first @param {AbortSignal} signal */
export function reviewPage(first, signal) {
  const [header, status] = [el("header.compact"), el("div.status")];
  const stage = createStage(signal, play);
  const answers = createAnswers(signal, draw);
  const reader = first.heading.sides.find((own) => own.side === first.heading.user);
  const keeper = keeperFor(reader?.name, "reviews", signal);
  let [review, isTold] = [first, true];
  /** The reader's place, and what is shown there. @type {[Place, import("plytale/review/screens.js").Screen] | undefined} */
  let here;
  /** Only a move that was just made counts, and not one that an address names. */
  let isFreshTry = false;

  /** @param {Card} card */
  const keyOf = (card) => `${review.heading.id}/${card.ply ?? card.fen}/Review`;
  /** @param {Card} card */
  const hasSolved = (card) => isSolved(keeper.progress, keyOf(card));
  /** @param {Card} card */
  const hasTried = (card) => dueAt(keeper.progress, keyOf(card)) > 0;
  /** @param {Place} place */
  const go = (place, isStep = false) => goTo(addressOf(place), { isStep });
  /** @param {Place | null | undefined} place */
  const stepTo = (place) => place && (() => go(place, true));
  /** @param {Card} card */
  const open = (card) =>
    go({ ...placeOf(review, card), mode: isOwnMistake(review, card) && !hasSolved(card) ? "try" : undefined });

  /** @param {string} san */
  function play(san) {
    if (!here) return;
    const [place, screen] = here;
    isFreshTry = !!screen.retry;
    if (screen.retry) return go({ ...screen.retry, tried: san });
    const { moves } = extended(screen.path, san);
    const own = placeAfter(review, place.card, moves);
    if (!own.own) return go({ ...own, mode: "why" });
    // With an engine at hand, a move is worth its own answer unless the story has one.
    const searched = searchedPlace(review, place.card, moves);
    go(searched && (!isServed || searched.at === undefined) ? searched : own);
  }

  /** The stops before and after a place. @param {Place} place */
  function stopsAround({ ply: from = -1, card, own: line }) {
    // A line of the reader's own that began as a retry belongs to that stop.
    const retried = line && review.cards.find((own) => own.ply === from + 1 && hasTried(own));
    const ply = retried ? from + 1 : from;
    /** @param {Card} own */
    const order = (own) => own.ply ?? review.moves.length + 1 + review.cards.indexOf(own);
    const [stops, now] = [stopsOf(review), card === undefined ? ply : order(review.cards[card])];
    return [stops.findLast((own) => order(own) < now), stops.find((own) => order(own) > now)];
  }

  function draw() {
    const { heading, moves } = review;
    redraw(header, drawHeading(heading));
    document.title = `${titleOfGame(heading)} · Plytale`;
    stage.node.hidden = !review.fen && review.cards.length === 0;
    if (stage.node.hidden) return;
    const place = placeInAddress(review);
    const isSummary = place.ply === undefined && place.card === undefined;
    const isDone = isSummary && place.mode === "done";
    const screen = (!isSummary ? screenAt : isDone ? closingScreen : summaryScreen)({
      review,
      isTold,
      place,
      go,
      open,
      ask: (path, plan) => answers.to(path, { user: heading.user, rating: reader?.rating, plan }),
      askAgain: answers.askAgain,
      isSolved: hasSolved,
      hasTried,
      record: (card, isRight) => record(keeper, keyOf(card), isRight),
      recordTry(card, isRight) {
        // It changes the progress, which draws the page again.
        if (isFreshTry) queueMicrotask(() => record(keeper, keyOf(card), isRight));
        isFreshTry = false;
      },
    });
    here = [place, screen];
    const [previous, next] = stopsAround(place);
    const { score, win } =
      screen.ply === 0 ? { score: "", win: 50 } : (moves[(screen.ply ?? 0) - 1] ?? screen.balance ?? {});
    const toSummary = review.fen && (isDone || !isSummary) ? () => go({}) : null;
    const finish = review.fen && !isSummary ? () => go({ mode: "done" }) : null;
    const [card, inGame] = [place.own ? undefined : storedCard(review, place), place.ply ?? screen.ply];
    /** @param {number} ply */
    const show = (ply) => go({ ply });
    stage.show({
      ...screen,
      title: [screen.title, !!score && !isSummary && el("span.score", {}, score)],
      bottom: heading.user ?? (review.fen ? "white" : review.cards[0].side),
      balance: !review.fen ? undefined : win === undefined ? null : { win },
      seat(side) {
        const own = review.fen && heading.sides.find((player) => player.side === side);
        return (
          !!own && [
            el(`span.disc.${side}`),
            el("strong", {}, nameOfPlayer(heading, own)),
            el("span.note", {}, own.rating),
          ]
        );
      },
      below: [
        drawMoments(review, card, hasSolved, open),
        drawMoves(review, inGame, show),
        el("p.note.keys", {}, say("keys")),
      ],
      graph: drawGraph(review, inGame, show, open),
      start: toSummary,
      back: stepTo(screen.back),
      forward: stepTo(screen.forward),
      next: isDone
        ? { label: say("summary-again"), action: toSummary }
        : {
            label: say(isSummary ? "start-review" : next ? "next" : "finish"),
            action: next ? () => open(next) : finish,
          },
      keys: {
        Home: review.fen ? () => show(0) : null,
        End: review.fen ? () => show(moves.length) : null,
        p: previous && (() => open(previous)),
        b: card && (() => go({ ...placeOf(review, card), part: place.part ? undefined : 1 })),
        Escape: isSummary ? null : () => go({ ply: place.ply, card: place.card }),
      },
    });
  }

  keeper.onChange = draw;
  onAddress(signal, () => {
    draw();
    stage.reveal();
  });
  draw();
  if (here?.[0].ply !== undefined || first.summary) requestAnimationFrame(stage.reveal);
  return {
    nodes: [header, status, stage.node],
    /** @param {Review} latest @param {Child} news How the telling stands, until it is done. */
    update(latest, news) {
      [review, isTold] = [latest, !news];
      redraw(status, news);
      draw();
    },
  };
}
