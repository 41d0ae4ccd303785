// The server's answers to the reader's questions. Only the latest question is waited for.

import { fenOf, pictureOf } from "plytale/board/notation.js";
import { call, causeOf, isServed, pause } from "plytale/lib/server.js";

/** The server takes so many plies before a question's position. They show it repetitions. */
const LONGEST_LINE = 60;
/** A reader who steps through the moves quickly asks nothing on the way. */
const SETTLING_MS = 120;

/** @param {AbortSignal} signal @param {() => void} onAnswer */
export function createAnswers(signal, onAnswer) {
  /** @type {Map<string, Answer>} */
  const answers = new Map();
  /** @type {{key: string, stop: AbortController} | undefined} */
  let latest;

  /** @param {string} key @param {AbortSignal} wanted */
  async function fetchAnswer(key, wanted) {
    await pause(SETTLING_MS);
    /** @type {Answer} */
    const answer = await call("app/explain", { method: "POST", body: key, signal: wanted }).then(
      (card) => ({ state: "done", card }),
      (error) => ({ state: "failed", cause: causeOf(error) }),
    );
    if (wanted.aborted) return;
    answers.set(key, answer);
    onAnswer();
  }

  return {
    /**
     * About the last move of a path, or with `plan` about the position at its end.
     * @param {Path} path @param {{user: Side | null, rating?: number | null, plan?: boolean}} about @returns {Answer}
     */
    to(path, about) {
      if (!isServed) return { state: "offline" };
      const cut = Math.max(0, path.moves.length - LONGEST_LINE);
      const fen = cut ? fenOf(pictureOf({ fen: path.fen, moves: path.moves.slice(0, cut) }).position) : path.fen;
      const key = JSON.stringify({ fen, line: path.moves.slice(cut).join(" "), ...about });
      const known = answers.get(key);
      if (known) return known;
      if (latest?.key !== key) {
        latest?.stop.abort();
        latest = { key, stop: new AbortController() };
        fetchAnswer(key, AbortSignal.any([signal, latest.stop.signal]));
      }
      return { state: "waiting" };
    },
    askAgain() {
      for (const [key, { state }] of answers) if (state === "failed") answers.delete(key);
      latest = undefined;
      onAnswer();
    },
  };
}
