// Clicks every control and every move of every line of a review, and reports what each place showed.
// Of the controls that ask the engine, it clicks so many, as each answer offers further questions.
async (mostQuestions) => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const text = (selector) => document.querySelector(selector)?.textContent.replaceAll("\u00a0", " ");
  const settle = async () => {
    while (text(".sentence.waiting")) await new Promise((resolve) => setTimeout(resolve, 10));
  };
  const questions = new Set();
  const plainFetch = fetch;
  window.fetch = (url, options) => {
    if (url.pathname === "/app/explain") questions.add(options.body);
    return plainFetch(url, options);
  };

  const controls = () => all(".side button:not([aria-disabled]), .side summary");
  // A list is the same at every place, and a card's folds are the same at every spot of it.
  const nameOf = (control) => {
    const fold = control.closest("details, .chips, .moves");
    const where = fold ? (fold.dataset.key ?? fold.className) : location.hash;
    return `${where} ${[...(fold ?? control.closest(".side")).querySelectorAll("button, summary")].indexOf(control)}`;
  };
  const [places, clicked, waiting] = [new Map(), new Set(), []];
  const look = () => {
    if (places.has(location.hash)) return;
    const pieces = all(".stage [data-at]").map(({ dataset }) => dataset.piece + dataset.at);
    places.set(location.hash, { title: text(".panel h2"), sentence: text(".sentence"), pieces });
    waiting.push(location.hash);
  };
  const returnTo = async (hash) => {
    history.replaceState(null, "", hash || "#");
    dispatchEvent(new PopStateEvent("popstate"));
    await settle();
  };

  look();
  const asked = { why: 0, plan: 0, question: 0 };
  for (const hash of waiting) {
    await returnTo(hash);
    for (const [index, name] of controls().map(nameOf).entries()) {
      const control = controls()[index];
      const kind = control?.classList[0];
      // These lead to the same few places from everywhere.
      const key = ["start", "flip"].includes(kind) ? kind : name;
      if (!control || clicked.has(key) || (kind in asked && asked[kind]++ >= mostQuestions)) continue;
      clicked.add(key);
      control.focus();
      const hadFocus = document.activeElement === control;
      control.click();
      await settle();
      if (hadFocus && document.activeElement === document.body) throw new Error(`${kind} drops the focus at ${hash}`);
      look();
      if (location.hash !== hash) await returnTo(hash);
    }
  }
  return { places: [...places].map(([hash, own]) => ({ hash, ...own })), questions: [...questions] };
};
