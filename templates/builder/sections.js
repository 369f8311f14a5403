// Draws the whole menu from a draft, in the season's order, and gathers the orders that it shows.

/** @import { Account, Draft, Entry, Scope, Section, Table, Tallies } from "./types.js" */
/** @import { Child } from "./dom.js" */
import { fieldsOf, fold } from "./controls.js";
import { button, el, hint, row } from "./dom.js";
import { changing, newEntry, soleEntry } from "./draft.js";
import { filled, menu, say } from "./menu.js";
import { holds, remark } from "./scope.js";
import { isEmpty, merge, pathOf, put, valueAt } from "./tables.js";
import { tomlLine } from "./toml.js";

/** @typedef {{ elements: Child[], accounts: Account[], orders: Table }} Sheet */
/** @typedef {{ title?: string, base?: Table, opening?: (scope: Scope) => Child, tools?: Child }} Dressing */

/** @type {(section: Section) => boolean} */
export const isListed = (section) => Boolean(section.add ?? section.claims);

/** @type {(draft: Draft) => Sheet} */
export function drawSheet(draft) {
  let tallies = new Map(Object.entries(menu.stock));
  let marked = tallies;
  /** @type {Map<Section, { accounts: Account[], element: HTMLElement }>} */
  const drawn = new Map();
  for (const section of [...menu.sections].sort((one, other) => Number(!one.first) - Number(!other.first))) {
    if (section.marks) marked = new Map(tallies);
    if (section.rewinds) tallies = new Map([...marked, ...[...tallies].filter(([tally]) => section.rewinds?.includes(tally))]);
    if (!holds(section.needs, tallies)) continue;
    const account = !section.add && drawEntry(section, section.claims ? soleEntry(draft, section.id) : draft.root, tallies, { base: section.base });
    drawn.set(section, account ? { accounts: [account], element: account.panel } : drawList(section, (draft.lists[section.id] ??= []), tallies));
  }
  const shown = menu.sections.flatMap((section) => drawn.get(section) ?? []);
  const accounts = shown.flatMap((each) => each.accounts);
  const kept = draft.root.kept.length > 0 && el("section", { class: "panel", "data-key": "kept" }, keptList(draft.root));
  return { elements: [...shown.map(({ element }) => element), kept], accounts, orders: ordersOf(accounts, draft.root) };
}

/**
 * The entries of each list, in the order in which the file has them.
 * @type {(accounts: Account[]) => Account[]}
 */
export const listedOf = (accounts) =>
  accounts
    .filter(({ section, order }) => isListed(section) && (section.add || !isEmpty(order)))
    .sort((one, other) => (one.entry.place ?? Number.MAX_VALUE) - (other.entry.place ?? Number.MAX_VALUE));

/** @type {(accounts: Account[], root: Entry) => Table} */
function ordersOf(accounts, root) {
  /** @type {Table} */
  const orders = {};
  for (const { section, order } of accounts) {
    if (isListed(section) && (section.add || !isEmpty(order))) put(orders, pathOf(section.table), []);
    else if (!isEmpty(order)) merge(orders, pathOf(section.table).reduceRight((inner, key) => ({ [key]: inner }), order));
  }
  for (const { section, order } of listedOf(accounts)) valueAt(orders, pathOf(section.table)).push(order);
  for (const { path, value, place } of root.kept) {
    const list = place === undefined ? undefined : [...(valueAt(orders, path) ?? [])];
    list?.splice(place ?? 0, 0, value);
    put(orders, path, list ?? structuredClone(value));
  }
  return orders;
}

/** @type {(section: Section, entry: Entry, tallies: Tallies, dressing: Dressing) => Account} */
function drawEntry(section, entry, tallies, { title = section.title, base, opening, tools }) {
  const path = isListed(section) ? [] : pathOf(section.table);
  /** @type {Account} */
  const account = { title, section, entry, panel: el("div"), order: {}, told: [], odds: [], lacking: [], warnings: [] };
  /** @type {Scope} */
  const scope = { account, tallies, path, wishes: valueAt(entry.wishes, path) ?? {}, order: account.order, told: account.told, finally: [], offered: new Set() };
  const fields = [opening?.(scope), ...fieldsOf(section.fields, scope)];
  for (const finish of scope.finally) finish();

  if (isListed(section)) {
    for (const { path, value } of entry.kept) put(account.order, path, value);
    if (section.add || !isEmpty(account.order)) account.order = { ...base, ...account.order };
    fields.push(entry.kept.length > 0 && keptList(entry));
  }
  const attributes = { class: "panel", "data-key": entry.id || `${section.id} ${section.title}`, "data-table": section.table };
  const content = [hint(section.hint), ...fields];
  if (section.folded) account.panel = fold(attributes, title, account.told.length > 0, content);
  else account.panel = el("section", attributes, el("header", {}, el("h3", { tabindex: -1 }, title), tools), ...content);
  account.panel.classList.toggle("instead", Boolean(entry.instead));
  account.panel.hidden = !fields.some(Boolean);
  return account;
}

/** @param {Entry} entry */
function keptList(entry) {
  const items = entry.kept.map((kept) => {
    const drop = changing(() => (entry.kept = entry.kept.filter((other) => other !== kept)));
    const line = tomlLine(kept.path, kept.value);
    return el("li", { "data-key": line }, el("code", {}, line), button(say("remove"), drop));
  });
  return el("div", { class: "kept" }, el("b", {}, say("kept")), hint(say("keptHint")), el("ul", {}, ...items));
}

/**
 * A chain is an entry, and those that happen only in its place.
 * @type {(section: Section, entries: Entry[], tallies: Tallies) => { accounts: Account[], element: HTMLElement }}
 */
function drawList(section, entries, tallies) {
  const { add = { label: "", most: 0 }, instead, spare } = section;
  if (entries.length < (add.least ?? 0)) entries.push(newEntry());
  /** @type {Entry[][]} */
  const chains = [];
  for (const entry of entries) {
    if (entry.instead && chains.length) chains[chains.length - 1].push(entry);
    else chains.push([entry]);
  }
  const rearranging = (/** @type {() => void} */ change) =>
    changing(() => {
      change();
      entries.splice(0, entries.length, ...chains.flat());
    });
  /** @type {(label: string, place: (entry: Entry) => void) => HTMLElement} */
  const adder = (label, place) => {
    const entry = newEntry();
    const onclick = (/** @type {Event} */ event) => {
      rearranging(() => place(entry))(event);
      lead(entry.id);
    };
    return button(label, onclick, { class: "add" });
  };

  const [atFirst, element] = [new Map(tallies), el("div", { "data-key": `list ${section.id}` })];
  const accounts = chains.flatMap((chain, index) => {
    const isSpare = spare && index >= spare.after && !(spare.unless && holds(spare.unless, atFirst));
    const before = new Map(isSpare ? atFirst : tallies);
    const made = chain.map((entry, step) => {
      const number = entries.indexOf(entry) + 1;
      const numbered = say("entry", { title: section.title, number });
      const title = step && instead ? filled(instead.title, { title: numbered, leader: number - 1 }) : numbered;
      const tools = step ? toolsFor(title, chain, step, 1, rearranging) : toolsFor(title, chains, index, 0, rearranging);
      /** @type {Dressing["opening"]} */
      const opening = isSpare && !step ? (scope) => remark({ ...spare.note, tone: "warning" }, scope) : undefined;
      return drawEntry(section, entry, step || isSpare ? new Map(before) : tallies, { title, base: entry.instead ? instead?.base : undefined, opening, tools });
    });
    const another = instead && adder(instead.label, (entry) => chain.push({ ...entry, instead: true }));
    element.append(el("div", { class: "chain", "data-key": chain[0].id }, ...made.map(({ panel }) => panel), another));
    return made;
  });
  if (chains.length < add.most) element.append(adder(add.label, (entry) => chains.push([entry])));
  return { accounts, element };
}

/**
 * A chain moves and goes as one, so that a fallback never becomes an order in its own right.
 * @type {(title: string, list: (Entry | Entry[])[], index: number, top: number, rearranging: (change: () => void) => (event: Event) => void) => Child}
 */
function toolsFor(title, list, index, top, rearranging) {
  const item = list[index];
  const mover = (/** @type {string} */ sign, /** @type {number} */ to, /** @type {string} */ label) =>
    list.length > top + 1 && button(sign, rearranging(() => list.splice(to, 0, ...list.splice(index, 1))), { "aria-label": label, disabled: to < top || to >= list.length });
  const removal = Array.isArray(item) && item.length > 1 ? say("removeAll") : say("remove");
  return row(mover("↑", index - 1, say("earlier", { title })), mover("↓", index + 1, say("later", { title })), button(removal, rearranging(() => list.splice(index, 1))));
}

/**
 * Takes the player to a panel.
 * @param {string} key
 */
export function lead(key) {
  const panel = document.querySelector(`#builder .panel[data-key="${CSS.escape(key)}"]`);
  /** @type {HTMLElement | null | undefined} */ (panel?.querySelector("h3, summary"))?.focus({ preventScroll: true });
  panel?.scrollIntoView();
}
