// Starts the page that the embedded data names.

import { bookletPage } from "plytale/booklet.js";
import { diagnosisPage } from "plytale/diagnosis.js";
import { el, given, navigation } from "plytale/dom.js";
import { gamePage } from "plytale/game.js";
import { indexPage } from "plytale/index.js";
import { statisticsPage } from "plytale/statistics.js";

const PAGES = {
  game: gamePage,
  index: indexPage,
  statistics: statisticsPage,
  diagnosis: diagnosisPage,
  booklet: bookletPage,
};

document.title = `${given.title} · Plytale`;
document.body.append(el("div.page", {}, navigation(given.site), PAGES[given.page](given.data)));
