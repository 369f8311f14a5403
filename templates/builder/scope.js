// What every control does: it reads the draft and the tallies, and writes its part of the orders.

/** @import { Condition, Item, Note, Path, Scope, Tallies } from "./types.js" */
/** @import { Child } from "./dom.js" */
import { button, el, row } from "./dom.js";
import { changing, soleEntry, state, wish } from "./draft.js";
import { cited, filled, isServed, menu } from "./menu.js";
import { overlap } from "./tables.js";

/** @type {(needs: Condition | undefined, tallies: Tallies) => boolean} */
export const holds = (needs, tallies) =>
  needs?.some((clauses) =>
    clauses.every((clause) => {
      const [tally, test, number] = typeof clause === "string" ? [clause, ">=", 1] : clause;
      return (tallies.get(tally) ?? 0) < number === (test === "<");
    }),
  ) ?? true;

/** @type {(tallies: Tallies, amounts?: Record<string, number>, times?: number) => void} */
export function addTo(tallies, amounts = {}, times = 1) {
  for (const [tally, amount] of Object.entries(amounts)) tallies.set(tally, (tallies.get(tally) ?? 0) + amount * times);
}

/** @type {(item: Item, scope: Scope) => void} */
export function countIn(item, { tallies }) {
  addTo(tallies, item.gives);
  for (const [tally, amount] of Object.entries(item.sets ?? {})) tallies.set(tally, amount);
}

/** @type {(words: string | undefined, item: Item, scope: Scope) => string} */
export const worded = (words = "", item, { tallies }) => (item.tally ? filled(words, { number: Math.max(0, tallies.get(item.tally) ?? 0) }) : words);

/**
 * Whether an item is to be shown, and what stands in its way, if anything does.
 * @type {(item: Item, scope: Scope, isWished: boolean) => { isShown: boolean, obstacle?: Note }}
 */
export function gateOf(item, scope, isWished) {
  if (holds(item.needs, scope.tallies)) return { isShown: true };
  const hope = item.hopes?.map((each) => cited(each)).find((each) => holds(each.needs, scope.tallies));
  if (hope) return { isShown: true, obstacle: hope };
  return { isShown: Boolean(item.failing) && (isWished || !item.shy), obstacle: { kind: "note", text: worded(item.failing, item, scope) } };
}

/** @type {(note: Note, scope: Scope) => Child} */
export function remark(note, scope) {
  const [text, { warnings, odds }] = [worded(note.text, note, scope), scope.account];
  if (!text || (note.offline && isServed) || warnings.includes(text)) return undefined;
  if (note.tone) (note.tone === "warning" ? warnings : odds).push(text);
  const offers = (note.offers ?? []).filter((number) => !scope.offered.has(number) && holds(menu.offers[number].needs, scope.tallies));
  for (const number of offers) scope.offered.add(number);
  return el("div", { class: `note ${note.tone ?? "hint"}`, "data-key": text }, text, row(...offers.map(offerButton)));
}

/** @param {number} number */
function offerButton(number) {
  const { label, section: id, order } = menu.offers[number];
  const isClaimed = menu.sections.some((section) => section.id === id && section.claims);
  const take = () => {
    const entry = isClaimed ? soleEntry(state.draft, id) : state.draft.root;
    for (const [key, value] of Object.entries(order)) wish(entry, isClaimed ? [key] : [id, key], value);
  };
  return button(label, changing(take), { class: "offer" });
}

/** @type {(scope: Scope, key: Path, value: unknown) => void} */
export function edit(scope, key, value) {
  scope.spellOut?.();
  wish(scope.account.entry, [...scope.path, ...key], value);
}

/** @type {(scope: Scope, key: Path) => boolean} */
export const isKeptAt = (scope, key) => scope.account.entry.kept.some((kept) => overlap(kept.path, [...scope.path, ...key]));

/**
 * Names a control among its neighbours, and says which key of the file it shows.
 * @type {(field: { label: string, key: Path }, scope: Scope) => Record<string, string>}
 */
export function marks(field, scope) {
  const path = JSON.stringify([...scope.path, ...field.key]);
  return { "data-key": `${scope.account.entry.id} ${path} ${field.label}`, "data-path": path };
}
