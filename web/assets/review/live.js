// A served review, which fills in while its game is told.

import { call, causeOf, pause, Refusal } from "plytale/lib/server.js";
import { button, problem, working } from "plytale/lib/widgets.js";
import { say } from "plytale/lib/words.js";
import { reviewPage } from "plytale/review/page.js";

const POLL_MS = 600;
const AFTER_A_FAILURE_MS = 3000;

/** @typedef {Telling & {review: Review}} Live */

/** What the first look found stands in until the story has its own. @param {Review} review @param {Review} [look] */
function withFirstLook(review, look) {
  const isNew = look?.cards.filter((card) => review.cards.every((own) => own.ply !== card.ply)) ?? [];
  const cards = [...review.cards, ...isNew.map((card) => ({ ...card, is_first_look: true }))];
  const moves = look && review.moves[0]?.win === undefined ? look.moves : review.moves;
  return { ...review, moves, cards: cards.sort((one, other) => (one.ply ?? 1e6) - (other.ply ?? 1e6)) };
}

/** @param {Telling} telling */
function drawNews(telling) {
  if (telling.state !== "telling") return working(say("looking-for-worst"));
  const text = telling.place ? say("games-ahead", { count: telling.place }) : say("searching");
  return [working(text, telling.progress), telling.problems.map(problem)];
}

/** @param {string} id @param {AbortSignal} signal */
export async function liveReview(id, signal) {
  const path = `app/games/${encodeURIComponent(id)}`;
  /** @type {Live} */
  let live = await call(path, { signal });
  /** @type {Review | undefined} */
  let look;
  const page = reviewPage(live.review, signal);
  /** @param {Child} news */
  const show = (news) => signal.aborted || page.update(news ? withFirstLook(live.review, look) : live.review, news);

  /** @param {string} cause */
  const giveUp = (cause) => show([problem(cause), button("again", say("ask-again"), follow)]);

  async function follow() {
    show(drawNews(live));
    // The story is searched after it, as both would ask for the same positions. It can do without.
    look ??= await call(`${path}/first-look`, { method: "POST", signal }).catch((error) => void causeOf(error));
    let isAsked = false;
    while (!signal.aborted) {
      try {
        if (!isAsked) {
          show(working(say("searching"), 0));
          await call(path, { method: "POST", signal });
        }
        isAsked = true;
        live = await call(path, { signal });
        if (live.state === "told") return show(null);
        if (live.state === "failed") return giveUp(say("refused", { cause: live.reason }));
        show(drawNews(live));
        await pause(POLL_MS);
      } catch (error) {
        const isPassing = error instanceof Refusal && (error.status === 0 || error.status >= 500);
        if (!isPassing) return giveUp(causeOf(error));
        show(problem(causeOf(error)));
        await pause(AFTER_A_FAILURE_MS);
      }
    }
  }

  if (live.state !== "told") follow();
  return page.nodes;
}
