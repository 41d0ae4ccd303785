// Choosing a tactic and its cause to work on, and seeing whether newer games are better.

import { el } from "plytale/lib/dom.js";
import { button, note, section, table, tabs } from "plytale/lib/widgets.js";
import { figure, language, say, themeName } from "plytale/lib/words.js";
import { choosePlan } from "plytale/progress/schedule.js";

const CAUSES = ["looking", "pattern", "calculation", "haste"];
const MOST_OFFERED = 5;

/** @param {Scene} scene */
export const isSlip = (scene) => scene.outcome === "missed" || scene.outcome === "allowed";

/** @param {Tactic} tactic */
const countsOf = ({ allowed, missed }) => say("slips", { allowed: allowed.scenes, missed: missed.scenes });

/** @param {DiagnosisView} view @param {Plan} plan */
function drawTrend({ games, enough }, { theme, since }) {
  const newer = games.filter((game) => (game.time ?? "") > (since ?? ""));
  const half = Math.floor(games.length / 2);
  // Until there are games since the choice, the older half stands against the newer.
  const hasNewer = newer.length > 0 && newer.length < games.length;
  const [later, earlier] = [
    games.slice(0, hasNewer ? newer.length : half),
    games.slice(hasNewer ? newer.length : half),
  ];
  if (later.length === 0) return note(say("trend-to-come"));
  /** @param {DiagnosedGame[]} own */
  const slipsIn = (own) =>
    own.flatMap((game) => game.scenes).filter((it) => isSlip(it) && it.themes.includes(theme ?? "")).length;
  /** @param {string} id @param {DiagnosedGame[]} own */
  const row = (id, own) => {
    const moves = own.reduce((sum, game) => sum + game.moves, 0);
    return [say(id), own.length, slipsIn(own), figure((100 * slipsIn(own)) / Math.max(1, moves))];
  };
  const rows = hasNewer
    ? [row("before-plan", earlier), row("since-plan", later)]
    : [row("older-half", earlier), row("newer-half", later)];
  return [
    el("div.trend", {}, table([say("period"), say("games"), say("missed-or-allowed"), say("per-100-moves")], rows)),
    Math.min(slipsIn(earlier), slipsIn(later)) < enough && note(say("trend-is-rough")),
    !hasNewer && note(say("trend-to-come")),
  ];
}

/** @param {DiagnosisView} view @param {Keeper} keeper @param {() => void} practise */
export function drawCoaching(view, keeper, practise) {
  const { tactics, losses, lost_on_time } = view.diagnosis.all;
  const { plan } = keeper.progress;
  const chosen = tactics.find((tactic) => tactic.theme === plan?.theme);
  const offered = tactics.filter((own) => own.missed.scenes + own.allowed.scenes > 0).slice(0, MOST_OFFERED);
  /** @param {Tactic} tactic */
  const option = (tactic) => {
    const label = [el("strong", {}, themeName(tactic.theme)), el("span.note", {}, countsOf(tactic))];
    const theme = tactic === chosen ? null : tactic.theme;
    const choose = () => {
      choosePlan(keeper, { theme, cause: null, since: view.games[0]?.time ?? null });
      document.querySelector(".practise")?.scrollIntoView({ block: "nearest" });
    };
    return button("weakness", label, choose, { "aria-pressed": `${tactic === chosen}`, "data-key": tactic.theme });
  };
  const options = [...new Set([...offered, ...(chosen ? [chosen] : [])])].map(option);
  const isClockBad = lost_on_time > 2 && 4 * lost_on_time >= losses;
  const pick = section(
    say("pick-tactic"),
    options.length > 0 ? el("div.weaknesses", {}, options) : el("p", {}, say("no-slips")),
    options.length > 0 && note(say("slips-mean")),
    isClockBad && el("p", {}, say("clock-advice", { lost: lost_on_time, losses })),
  );
  if (!plan || !chosen) return pick;

  /** @type {[string, string][]} */
  const causes = CAUSES.map((cause) => [cause, say(`cause-${cause}`)]);
  const advice = [
    view.habits[language][chosen.theme],
    plan.cause && CAUSES.includes(plan.cause) && say(`cure-${plan.cause}`),
  ];
  return [
    pick,
    section(
      `${themeName(chosen.theme)} · ${say("pick-cause")}`,
      el(
        "div.causes",
        {},
        tabs(causes, plan.cause, (cause) => choosePlan(keeper, { ...plan, cause })),
      ),
      el("p.advice", {}, advice.filter(Boolean).join(" ")),
      el("div.actions", {}, button("practise.primary", say("practise-these"), practise)),
    ),
    section(`${themeName(chosen.theme)} · ${say("trend")}`, drawTrend(view, plan)),
  ];
}
