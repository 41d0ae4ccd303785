// The shapes and names of the pieces.

import { sideOf } from "plytale/board/rules.js";
import { svg } from "plytale/lib/dom.js";
import { say } from "plytale/lib/words.js";

// On a square of 100. Each piece has filled shapes, from the back, and then lines drawn on them.
const BASE = "M22 88v-5q0-7 8-7h40q8 0 8 7v5z";
/** @param {number} x @param {number} y @param {number} r */
const ball = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
/** @type {Record<string, [string[], string]>} */
const DRAWINGS = {
  p: [
    [
      "M33 77q11-10 11-29h12q0 19 11 29z",
      ball(50, 30, 12),
      "M39 41h22q5 4 0 8H39q-5-4 0-8z",
      "M27 88v-4q0-8 9-8h28q9 0 9 8v4z",
    ],
    "",
  ],
  r: [["M31 77l4-39h30l4 39z", "M27 15h11v8h6v-8h12v8h6v-8h11v17l-8 7H35l-8-7z", BASE], "M35 39h30M31 76h38M31 32h38"],
  n: [
    [
      "M31 77q0-13 11-21q6-4 7-11q-5 5-13 6q-4 1-6 6q-3 4-8 2l-5-4q-3-3 0-8l13-20q2-4 7-6l1-11l9 8q27 1 28 38l-1 21z",
      BASE,
    ],
    "M35 33l3-2M22 50l1-1M55 26q13 9 12 42M31 76h42",
  ],
  b: [
    [
      "M35 77q7-6 7-15h16q0 9 7 15z",
      ball(50, 14, 5),
      "M50 19q19 14 17 28q-1 7-7 11H40q-6-4-7-11q-2-14 17-28z",
      "M37 57h26q4 3.5 0 7H37q-4-3.5 0-7z",
      BASE,
    ],
    "M50 33v15M43 40h14M35 76h30",
  ],
  q: [
    [
      "M29 77l-1-13l-13-33l18 20l-1-30l13 28l5-33l5 33l13-28l-1 30l18-20l-13 33l-1 13z",
      ball(14, 28, 5),
      ball(32, 18, 5),
      ball(50, 13, 5),
      ball(68, 18, 5),
      ball(86, 28, 5),
      BASE,
    ],
    "M29 65q21-7 42 0M29 76h42",
  ],
  k: [
    [
      "M47 6h6v7h7v6h-7v12h-6V19h-7v-6h7z",
      "M50 58q-11-13-9-23q2-7 9-7t9 7q2 10-9 23z",
      "M29 77V65q-16-10-15-22q2-11 14-11q15 1 22 22q7-21 22-22q12 0 14 11q1 12-15 22v12z",
      BASE,
    ],
    "M50 54v7M29 66q21-8 42 0M29 76h42",
  ],
};
/** @type {Record<string, string>} */
const NAMES = { p: "pawn", r: "rook", n: "knight", b: "bishop", q: "queen", k: "king" };

/** @param {string} piece */
export const pieceName = (piece) => say(`${sideOf(piece)}-${NAMES[piece.toLowerCase()]}`);

/** @param {string} piece */
export function drawPiece(piece) {
  const [shapes, lines] = DRAWINGS[piece.toLowerCase()];
  const paths = [shapes.map((d) => svg("path", { d })), lines !== "" && svg("path", { d: lines, class: "line" })];
  const attributes = { viewBox: "0 0 100 100", class: `piece ${sideOf(piece)}`, "data-piece": piece };
  return svg("svg", { ...attributes, "aria-hidden": "true" }, paths);
}
