// Makes a draft of orders that were sent, by whatever way, and loses no part of them.

/** @import { Draft, Entry, Table } from "./types.js" */
import { newDraft, newEntry } from "./draft.js";
import { menu } from "./menu.js";
import { drawSheet, isListed } from "./sections.js";
import { includes, missing, pathOf, put, valueAt } from "./tables.js";

const LISTS = new Set(menu.sections.filter(isListed).map((section) => section.table));

/** @type {WeakMap<Table, Table>} */
const rewritten = new WeakMap();

/**
 * The same orders as the controls would write them.
 * @param {Table} sent
 */
export function asClicked(sent) {
  if (!rewritten.has(sent)) rewritten.set(sent, drawSheet(reopened(sent)).orders);
  return rewritten.get(sent);
}

/** @type {(sent: Table) => Draft} */
export function reopened(sent) {
  const draft = newDraft();
  /** @type {Table} */
  const rest = {};
  for (const { path, value } of missing(sent, menu.idle)) if (!(path[0] in menu.heading)) put(rest, path, structuredClone(value));
  for (const path of [...LISTS].map(pathOf)) if (valueAt(rest, path)) put(rest, path, undefined);
  draft.root.wishes = structuredClone(rest);
  const origins = enlist(draft, sent);
  // Setting one part aside can hide the controls of another.
  for (let isSettled = false; !isSettled; ) {
    const { accounts, orders } = drawSheet(draft);
    const pairs = accounts.flatMap(({ entry, order }) => (origins.has(entry) ? [setAside(entry, origins.get(entry) ?? {}, order)] : []));
    isSettled = ![setAside(draft.root, rest, orders), ...pairs].includes(true);
  }
  const shown = new Set(drawSheet(draft).accounts.map(({ entry }) => origins.get(entry)));
  for (const [id, entries] of Object.entries(draft.lists)) draft.lists[id] = entries.filter((entry) => !origins.has(entry) || shown.has(origins.get(entry)));
  for (const path of [...LISTS].map(pathOf)) {
    for (const [place, value] of (valueAt(sent, path) ?? []).entries()) if (!shown.has(value)) draft.root.kept.push({ path, value, place });
  }
  for (const [id, entries] of Object.entries(draft.lists)) if (!entries.length) delete draft.lists[id];
  return draft;
}

/**
 * Gives each section its entries, and says what each was made from.
 * @type {(draft: Draft, sent: Table) => Map<Entry, Table>}
 */
function enlist(draft, sent) {
  /** @type {Map<Entry, Table>} */
  const origins = new Map();
  for (const { id, table, claims, instead, implied = {} } of menu.sections.filter(isListed)) {
    /** @type {Table[]} */
    const all = valueAt(sent, pathOf(table)) ?? [];
    const claimed = [...origins.values()];
    const mine = claims ? all.filter((order) => includes(order, claims) && !claimed.includes(order)).slice(0, 1) : all;
    if (!mine.length) continue;
    draft.lists[id] = mine.map((order, index) => {
      const wishes = structuredClone(Object.assign({}, ...Object.keys(order).map((key) => valueAt(implied, [key])), order));
      const entry = { ...newEntry(wishes), instead: instead && index > 0 && includes(order, instead.base), place: claims && all.indexOf(order) };
      origins.set(entry, order);
      return entry;
    });
  }
  return origins;
}

/**
 * Keeps whatever the controls did not write as it was sent, and says whether there was any.
 * @type {(entry: Entry, sent: Table, written: Table) => boolean}
 */
function setAside(entry, sent, written) {
  const parts = missing(sent, written);
  for (const { path } of parts) put(entry.wishes, path, undefined);
  entry.kept.push(...parts);
  return parts.length > 0;
}
