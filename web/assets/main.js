// Starts the page that the embedded data names.

import { startApp } from "plytale/app/routes.js";
import { diagnosisPage } from "plytale/diagnosis/page.js";
import { announcer, el } from "plytale/lib/dom.js";
import { select } from "plytale/lib/widgets.js";
import { given, language, languages, nameOfLanguage, say, switchTo } from "plytale/lib/words.js";
import { bookletPage } from "plytale/report/booklet.js";
import { gameList } from "plytale/report/games.js";
import { statisticsPage } from "plytale/report/statistics.js";
import { reviewPage } from "plytale/review/page.js";

/** A page on a disk lasts until the browser leaves it. */
const { signal } = new AbortController();

function drawNavigation() {
  const { page, report } = given;
  /** @param {string} file @param {string} id */
  const link = (file, id) => el("a", { href: `${report?.root}${file}.html` }, say(id));
  const links = report && [
    link("index", "games"),
    link("statistics", "statistics"),
    report.has_booklet && link("puzzles", "puzzles"),
  ];
  /** @type {[string, string][]} */
  const options = languages.map((code) => [code, nameOfLanguage(code)]);
  return el(
    "nav",
    {},
    el(page === "app" ? "a.brand" : "span.brand", { href: page === "app" && "#" }, "Plytale"),
    page === "app" ? el("a", { href: "#list=1" }, say("your-games")) : links,
    select(say("choose-language"), options, language, switchTo),
  );
}

/** @returns {Child} */
function pageOnDisk() {
  switch (given.page) {
    case "game":
      return reviewPage(given.data[language], signal).nodes;
    case "statistics":
      return statisticsPage(given.data, signal);
    case "booklet":
      return bookletPage(given.data[language], signal);
    case "diagnosis": {
      const { player } = given.data.diagnosis;
      const { header, nodes } = diagnosisPage(given.data, player, signal);
      document.title = `${say("diagnosis-of", { name: player })} · Plytale`;
      return [header, nodes];
    }
    case "index": {
      const list = gameList(signal);
      list.show(given.data);
      document.title = `${say("games")} · Plytale`;
      return [el("header", {}, el("h1", {}, say("games"))), list.nodes];
    }
  }
}

const main = el("main", {}, pageOnDisk());
document.documentElement.lang = language;
document.body.append(el("div.page", {}, drawNavigation(), main), announcer);
if (given.page === "app") startApp(main, signal);
