// The page of a player's diagnosis, and its tabs.

import { drawCoaching } from "plytale/diagnosis/coaching.js";
import { NO_TRY, practicePanel } from "plytale/diagnosis/practice.js";
import { drawTactics } from "plytale/diagnosis/tactics.js";
import { drawWonAndLost } from "plytale/diagnosis/won-and-lost.js";
import { go, inAddress, onAddress } from "plytale/lib/address.js";
import { el, focusOn, redraw } from "plytale/lib/dom.js";
import { note, tabs } from "plytale/lib/widgets.js";
import { say } from "plytale/lib/words.js";
import { keeperFor } from "plytale/progress/keeper.js";
import { progressPanel } from "plytale/progress/panel.js";

const TABS = ["coaching", "practice", "won-and-lost", "tactics"];

/** @param {DiagnosisView} first @param {string} player @param {AbortSignal} signal */
export function diagnosisPage(first, player, signal) {
  let view = first;
  const keeper = keeperFor(player, view.diagnosis.speed, signal);
  const [practice, progress] = [practicePanel(() => view, keeper, signal), progressPanel(keeper)];
  const [header, bar, body, figures] = [el("header"), el("div.sections"), el("div"), el("div")];
  /** @type {Record<string, Node[]>} */
  const content = { coaching: [figures, progress.node], practice: practice.nodes };
  let shown = "";

  /** @param {string} tab */
  const open = (tab) =>
    go({ ...NO_TRY, tab, scene: null, theme: tab === "practice" ? keeper.progress.plan?.theme : null });

  function draw() {
    const { all, speed } = view.diagnosis;
    const tab = TABS.find((own) => own === inAddress("tab")) ?? TABS[0];
    redraw(
      header,
      el("h1", {}, say("diagnosis-of", { name: player })),
      note(`${say(speed)} · ${say("rated-games", { count: all.games })}`),
    );
    redraw(
      bar,
      tabs(
        TABS.map((own) => [own, say(own)]),
        tab,
        open,
      ),
    );
    if (shown !== tab) {
      const hadFocus = body.contains(document.activeElement);
      body.replaceChildren(...(content[tab] ?? [figures]));
      if (hadFocus) focusOn(body);
    }
    shown = tab;
    if (tab === "practice") return practice.draw();
    if (tab === "coaching") progress.draw();
    const practise = () => open("practice");
    redraw(
      figures,
      tab === "coaching"
        ? drawCoaching(view, keeper, practise)
        : tab === "tactics"
          ? drawTactics(view)
          : drawWonAndLost(view),
    );
  }

  keeper.onChange = draw;
  onAddress(signal, () => {
    draw();
    if (shown === "practice") practice.reveal();
    else body.querySelector(".positions")?.scrollIntoView({ block: "nearest" });
  });
  draw();
  return {
    header,
    nodes: [bar, body],
    /** @param {DiagnosisView} latest */
    update(latest) {
      view = latest;
      draw();
    },
  };
}
