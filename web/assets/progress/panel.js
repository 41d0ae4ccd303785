// Exporting, importing and deleting one's progress.

import { announce, el, redraw } from "plytale/lib/dom.js";
import { causeOf } from "plytale/lib/server.js";
import { button, confirmed, note, problem, section } from "plytale/lib/widgets.js";
import { say } from "plytale/lib/words.js";
import { isEmpty, readProgress } from "plytale/progress/schedule.js";

/** @param {Keeper} keeper */
export function progressPanel(keeper) {
  const node = el("div");
  /** @type {Child} */
  let news;
  /** @param {string} text */
  const tell = (text, isProblem = false) => {
    news = isProblem ? problem(text) : el("p.done", {}, text);
    if (!isProblem) announce(text);
    draw();
  };

  function save() {
    const href = URL.createObjectURL(new Blob([JSON.stringify(keeper.progress)], { type: "application/json" }));
    el("a", { href, download: "plytale-progress.json" }).click();
  }

  /** @param {{target: HTMLInputElement}} event */
  async function load({ target }) {
    const [file] = target.files ?? [];
    const progress = file && readProgress(await file.text());
    target.value = "";
    if (!progress) return file && tell(say("not-progress", { file: file.name }), true);
    keeper.add(progress);
    tell(say("imported", { count: Object.keys(progress.cards).length }));
  }

  async function remove() {
    if (!(await confirmed(say("delete-question"), say("delete")))) return;
    await keeper.remove().then(
      () => tell(say("deleted")),
      (error) => tell(causeOf(error), true),
    );
  }

  function draw() {
    const hasAny = !isEmpty(keeper.progress);
    const picker = el("input.unseen", { type: "file", accept: ".json", onchange: load });
    const actions = [
      button("export", say("export"), hasAny && save),
      el("label.button.import", {}, say("import"), picker),
      button("delete", say("delete"), hasAny && remove),
    ];
    const kept = el("p.tried", {}, say("positions-tried", { count: Object.keys(keeper.progress.cards).length }));
    const unsent = keeper.hasUnsent && problem(say("unsent"));
    redraw(
      node,
      section(
        say("your-progress"),
        kept,
        note(say(`kept-${keeper.place}`)),
        unsent,
        el("div.actions", {}, actions),
        news,
      ),
    );
  }
  return { node, draw };
}
