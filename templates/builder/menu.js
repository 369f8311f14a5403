// The menu that came with the report, and its words.

/** @import { Cited, Menu } from "./types.js" */

/** @type {Menu} */
export const menu = JSON.parse(document.getElementById("menu")?.textContent ?? "");
export const desk = document.getElementById("desk");
export const isServed = desk !== null;

/** @type {<T>(part: Cited<T>) => T} */
export function cited(part) {
  if (typeof part === "number") return cited(menu.parts[part]);
  return Array.isArray(part) ? Object.assign({}, ...part.map((each) => cited(each))) : part;
}

/** @type {(words: string, slots: Record<string, unknown>) => string} */
export const filled = (words, slots) => words.replace(/\{(\w+)\}/g, (whole, slot) => String(slots[slot] ?? whole));

/**
 * A message of pbem/text/builder/script_messages.py.
 * @type {(name: string, slots?: Record<string, unknown>) => string}
 */
export const say = (name, slots = {}) => filled(menu.says[name], slots);

/** @type {(items: string[]) => string} */
export const commas = (items) => items.reduce((first, second) => say("commas", { first, second }));

/** @type {(title: string, what: string) => string} */
export const labelled = (title, what) => (title ? say("labelled", { title, what }) : what);
