// Makes elements, and brings those on the page into line with fresh ones.

/** @typedef {Node | string | false | undefined} Child */

const PROPERTIES = ["onclick", "oninput", "onchange", "value"];

/** @type {<T extends Element>(element: T, attributes: Record<string, any>, children: Child[]) => T} */
function furnished(element, attributes, children) {
  element.append(.../** @type {Node[]} */ (children.filter(Boolean)));
  for (const [name, value] of Object.entries(attributes)) {
    if (PROPERTIES.includes(name)) Object.assign(element, { [name]: value });
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  return element;
}

/** @type {(tag: string, attributes?: Record<string, any>, ...children: Child[]) => HTMLElement} */
export const el = (tag, attributes = {}, ...children) => furnished(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes: Record<string, any>, ...children: Child[]) => SVGElement} */
export const shape = (tag, attributes, ...children) => furnished(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @type {(label: string, onclick: (event: Event) => void, attributes?: Record<string, any>) => HTMLElement} */
export const button = (label, onclick, attributes = {}) => el("button", { type: "button", "data-key": label, onclick, ...attributes }, label);

/** @type {(text?: string) => Child} */
export const hint = (text) => text && el("p", { class: "hint" }, text);

/**
 * The game's words mark a key of the order file with backticks.
 * @type {(words: string) => (Node | string)[]}
 */
export const coded = (words) => words.split(/`([^`]+)`/).map((part, index) => (index % 2 ? el("code", {}, part) : part));

/** @type {(...buttons: Child[]) => Child} */
export const row = (...buttons) => buttons.some(Boolean) && el("div", { class: "chips" }, ...buttons);

/** @type {(node: Node) => string} */
const identity = (node) => `${node.nodeName} ${node instanceof Element ? (node.getAttribute("data-key") ?? node.classList[0]) : ""}`;

/**
 * An element that stays is not replaced, so it keeps the focus, the caret and a word half composed.
 * @type {(parent: Node, fresh: Node[]) => void}
 */
export function patch(parent, fresh) {
  const spare = [...parent.childNodes];
  const identities = spare.map(identity);
  const nodes = fresh.map((node) => {
    const index = identities.indexOf(identity(node));
    if (index < 0) return node;
    identities.splice(index, 1);
    return updated(spare.splice(index, 1)[0], node);
  });
  for (const node of spare) node.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** @type {(old: any, fresh: any) => Node} */
function updated(old, fresh) {
  if (!(old instanceof Element)) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return old;
  }
  const properties = PROPERTIES.map((name) => /** @type {const} */ ([name, fresh[name]]));
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  patch(old, [...fresh.childNodes]);
  for (const [name, value] of properties) if (Reflect.get(old, name) !== value) Reflect.set(old, name, value);
  return old;
}
