// Strings become text nodes, and never markup.

// What the page was written with: its kind, its data, and its labels in the reader's language.
export const given = JSON.parse(document.getElementById("data").textContent);
export const labels = given.labels;

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  return setChildren(node, ...children);
}

export function setChildren(node, ...children) {
  node.replaceChildren(...children.flat(3).filter((child) => child != null && child !== false));
  return node;
}

// The tag may go on with classes, as in "p.note".
export function el(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const node = fill(document.createElement(name), attributes, children);
  node.classList.add(...classes.filter(Boolean));
  return node;
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function table(heads, rows) {
  const head = el(
    "tr",
    {},
    heads.map((text) => el("th", {}, text)),
  );
  const body = rows.map((cells) =>
    el(
      "tr",
      {},
      cells.map((cell) => el("td", {}, cell)),
    ),
  );
  return el("div.scroll", {}, el("table", {}, el("thead", {}, head), el("tbody", {}, body)));
}

// Buttons of which one is pressed. `options` maps each value to its label.
export function tabs(options, chosen, choose) {
  const button = ([value, label]) =>
    el("button", { "aria-pressed": `${value === chosen}`, onclick: () => choose(value) }, label);
  return el("div.tabs", {}, Object.entries(options).map(button));
}

// `site` is null for a page that stands alone.
export function navigation(site) {
  const link = (page, text) => el("a", { href: site.root + page }, text);
  const links = site && [
    link("index.html", labels.games),
    link("statistics.html", labels.statistics),
    site.hasBooklet && link("puzzles.html", labels.puzzles),
  ];
  return el("nav", {}, el("strong", {}, "Plytale"), links);
}

export function onKeys(actions) {
  document.addEventListener("keydown", (event) => {
    const isTyping = event.target.matches?.("input, select");
    if (!actions[event.key] || isTyping || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    actions[event.key]();
  });
}

export const capital = (text) => text[0].toUpperCase() + text.slice(1);

export const counted = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;
