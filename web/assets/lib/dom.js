// Making and updating elements. Strings become text nodes, and never markup.

const HANDLERS = /** @type {const} */ (["onclick", "oninput", "onchange"]);

/** @param {Child[]} children @returns {Node[]} */
function nodesOf(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return nodesOf(child);
    if (child == null || child === false) return [];
    return child instanceof Node ? [child] : [document.createTextNode(`${child}`)];
  });
}

/** @template {Element} T @param {T} node @param {Attributes} attributes @param {Child[]} children */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") Object.assign(node, { [name]: value });
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : `${value}`);
  }
  node.append(...nodesOf(children));
  return node;
}

/**
 * The tag may go on with classes, as in "p.note".
 * @param {string} tag @param {Attributes} attributes @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const node = fill(document.createElement(name), attributes, children);
  node.classList.add(...classes.filter(Boolean));
  return node;
}

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {Node} node */
const kindOf = (node) =>
  node instanceof Element ? `${node.nodeName} ${node.getAttribute("data-key") ?? node.classList[0]}` : "text";

/** @param {Node} old @param {Node} fresh */
function update(old, fresh) {
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  // Whether a fold is open is the reader's choice.
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  for (const name of HANDLERS) Reflect.set(old, name, Reflect.get(fresh, name));
  const chosen = fresh instanceof HTMLSelectElement && fresh.value;
  updateChildren(old, [...fresh.childNodes]);
  if (old instanceof HTMLSelectElement && chosen !== false) old.value = chosen;
}

/** @param {Element} parent @param {Node[]} wanted */
function updateChildren(parent, wanted) {
  const spare = [...parent.childNodes];
  const nodes = wanted.map((fresh) => {
    const index = spare.findIndex((old) => kindOf(old) === kindOf(fresh));
    if (index < 0) return fresh;
    const [old] = spare.splice(index, 1);
    update(old, fresh);
    return old;
  });
  for (const old of spare) old.remove();
  nodes.forEach((node, index) => {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}

/**
 * Gives an element these children. An old one of the same kind and `data-key` is changed in place,
 * so that it keeps the focus. If the focused one goes, the element takes the focus itself.
 * @param {HTMLElement} parent @param {Child[]} children
 */
export function redraw(parent, ...children) {
  const hadFocus = parent.contains(document.activeElement);
  updateChildren(parent, nodesOf(children));
  if (hadFocus && !parent.contains(document.activeElement)) focusOn(parent);
}

/** @param {HTMLElement} node */
export function focusOn(node) {
  node.tabIndex = -1;
  node.focus({ preventScroll: true });
}

export const announcer = el("div.announcer.unseen", { role: "status" });

/** Has a screen reader say something. @param {string} text */
export function announce(text) {
  if (announcer.textContent !== text) announcer.textContent = text;
}

/** @param {AbortSignal} signal @param {(key: string) => (() => void) | null | undefined} actionFor */
export function onKeys(signal, actionFor) {
  /** @param {KeyboardEvent} event */
  const handle = (event) => {
    const isTyping = event.target instanceof Element && event.target.closest("input, select, textarea, dialog");
    if (isTyping || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    const action = actionFor(event.key);
    if (!action) return;
    event.preventDefault();
    action();
  };
  document.addEventListener("keydown", handle, { signal });
}
