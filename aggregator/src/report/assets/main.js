import { bookletPage } from "./booklet.js";
import { diagnosisPage } from "./diagnosis.js";
import { el, navigation } from "./dom.js";
import { gamePage } from "./game.js";
import { indexPage } from "./index.js";
import { statisticsPage } from "./statistics.js";

const PAGES = {
  game: gamePage,
  index: indexPage,
  statistics: statisticsPage,
  diagnosis: diagnosisPage,
  booklet: bookletPage,
};
const given = JSON.parse(document.getElementById("data").textContent);

document.title = `${given.title} · Plytale`;
document.body.append(el("div.page", {}, navigation(given.site), PAGES[given.page](given.data)));
