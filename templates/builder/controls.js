// Draws the menu's fields from the draft. Each writes just what it shows into the orders.

/** @import { Cited, Count, Field, Group, Note, Prose, Scope, Table } from "./types.js" */
/** @import { Child } from "./dom.js" */
import { each, pick, rank } from "./choices.js";
import { button, el, hint } from "./dom.js";
import { changing, state } from "./draft.js";
import { lay } from "./laying.js";
import { cited, commas, filled, labelled, say } from "./menu.js";
import { addTo, countIn, edit, gateOf, isKeptAt, marks, remark } from "./scope.js";
import { isEmpty, isTable, merge, put, same, valueAt } from "./tables.js";

/** @type {(fields: Cited<Field>[], scope: Scope) => Child[]} */
export const fieldsOf = (fields, scope) => fields.map((field) => fieldOf(cited(field), scope));

/** @type {(field: Field, scope: Scope) => Child} */
function fieldOf(field, scope) {
  const isWished = "key" in field && Boolean(valueAt(scope.wishes, field.key));
  const { isShown, obstacle } = gateOf(field, scope, isWished);
  if (!isShown) return undefined;
  switch (field.kind) {
    case "pick":
      return pick(field, scope);
    case "rank":
      return rank(field, scope);
    case "each":
      return each(field, scope);
    case "number":
      return number(field, scope, obstacle);
    case "text":
      return prose(field, scope);
    case "group":
      return group(field, scope, obstacle);
    case "lay":
      return lay(field, scope);
    case "note":
      countIn(field, scope);
      drawOn(field, scope, spareFor(field, scope));
      return remark(field, scope);
  }
}

/** @type {(obstacle: Note | undefined, scope: Scope, isInUse: boolean) => Child} */
const hindrance = (obstacle, scope, isInUse) => obstacle && remark({ ...obstacle, tone: isInUse ? "warning" : undefined }, scope);

/** @type {(field: Count | Note, scope: Scope) => number} */
const spareFor = ({ most = 0, draws = [] }, { tallies }) => Math.max(0, Math.min(most, ...draws.map((tally) => tallies.get(tally) ?? 0)));

/** @type {(field: Count | Note, scope: Scope, points: number) => void} */
function drawOn({ draws = [] }, { tallies }, points) {
  for (const tally of draws) addTo(tallies, { [tally]: -points });
}

/**
 * It never lowers a wish to what earlier orders leave, since that could change an order unseen. It warns.
 * @type {(field: Count, scope: Scope, obstacle?: Note) => Child}
 */
function number(field, scope, obstacle) {
  const { label, key, draws = [], least = field.exact ? 0 : 1 } = field;
  const spare = () => spareFor(field, scope);
  const [free, wished] = [spare(), scope.everyone ? (obstacle ? 0 : spare()) : valueAt(scope.wishes, key)];
  const isGiven = Number.isInteger(wished) && (wished > 0 || Boolean(field.exact));
  const value = isGiven ? Math.min(wished, field.most) : 0;
  if (scope.everyone !== undefined && !free && !value) return undefined;

  const taken = obstacle ? 0 : Math.min(value, free);
  drawOn(field, scope, taken);
  addTo(scope.tallies, field.per, taken);
  if (isGiven) {
    countIn(field, scope);
    put(scope.order, key, value);
    scope.told.push(scope.path.length > 1 && draws.length ? say("count", { label, number: value }) : labelled(label, String(value)));
    if (value < least) scope.account.lacking.push(say("atLeast", { label, number: least }));
  }

  const set = (/** @type {number} */ next) => edit(scope, key, next >= 0 ? next : undefined);
  const oninput = changing(({ target }) => set(Math.min(field.most, parseInt(target.value.normalize("NFKC")))));
  const box = el("input", { inputmode: "numeric", autocomplete: "off", "aria-label": label, placeholder: field.exact ? say("any") : "0", value: isGiven ? String(value) : "", oninput });
  const less = button("−", changing(() => set(value > least ? value - 1 : -1)), { "aria-label": say("less", { label }), disabled: !isGiven });
  const more = button("+", changing(() => set(isGiven ? Math.max(least, value + 1) : least)), { "aria-label": say("more", { label }) });
  const limit = el("small");
  // Those after it may draw on the same tallies.
  scope.finally.push(() => {
    const most = Math.min(field.most, taken + spare());
    more.toggleAttribute("disabled", (isGiven ? value + 1 : least) > most);
    if (draws.length && !field.bare) limit.append(say("outOf", { most }));
  });
  return el(
    "div",
    { class: "number", ...marks(field, scope) },
    el("div", { class: "stepper" }, el("span", {}, label, " ", limit), less, box, more),
    hint(field.hint),
    hindrance(obstacle, scope, isGiven),
    value > free && remark({ kind: "note", tone: "warning", text: say("tooMany", { label, number: value, most: free }) }, scope),
  );
}

/** @type {(field: Prose, scope: Scope) => Child} */
function prose(field, scope) {
  const typed = String(valueAt(scope.wishes, field.key) ?? "");
  const [text, { lacking }] = [typed.trim(), scope.account];
  const length = [...text].length;
  if (text) {
    put(scope.order, field.key, text);
    scope.told.push(text);
  } else if (!isKeptAt(scope, field.key)) lacking.push(say("writeText"));
  if (length > field.most) lacking.push(say("tooLong"));
  const oninput = changing(({ target }) => edit(scope, field.key, target.value));
  return el(
    "label",
    { class: "text", ...marks(field, scope) },
    field.label,
    el("textarea", { rows: 4, autocomplete: "off", value: typed, oninput }),
    el("small", { class: length > field.most ? "counter over" : "counter" }, say("counted", { number: length, most: field.most })),
  );
}

/** @type {(field: Group, scope: Scope, obstacle?: Note) => Child} */
function group(field, scope, obstacle) {
  const { label, key } = field;
  const wished = valueAt(scope.wishes, key);
  const everyone = field.everyone ? wished === field.everyone : undefined;
  /** @type {Scope} */
  const inner = { ...scope, path: [...scope.path, ...key], wishes: isTable(wished) ? wished : (field.now ?? {}), order: {}, told: [], everyone };
  if (everyone || (field.now && !isTable(wished))) inner.spellOut = () => put(scope.account.entry.wishes, inner.path, structuredClone(inner.order));
  const parts = fieldsOf(field.fields, inner);
  if (field.ranges) {
    const { ends, lacking } = field.ranges;
    const faults = Object.entries(ends).flatMap(([least, most]) => crossed(inner.order[least], inner.order[most]).map((range) => filled(lacking, range)));
    scope.account.lacking.push(...faults);
    parts.push(...faults.map((words) => el("p", { class: "note lacking" }, words)));
  }

  const isInUse = everyone || !(isEmpty(inner.order) || same(inner.order, field.now));
  if (isInUse) {
    /** @type {Table} */
    const written = key.length ? {} : inner.order;
    if (key.length) put(written, key, everyone ? field.everyone : inner.order);
    merge(scope.order, written);
    const what = everyone && !inner.told.length ? [say("everyone")] : inner.told;
    scope.told.push(...(label && !field.folded ? [labelled(label, commas(what))] : what));
  }
  if (field.everyone) {
    const isDeserted = everyone ? isEmpty(inner.order) && !obstacle : !parts.some(Boolean);
    const toggle = changing(() => edit(scope, key, everyone ? undefined : field.everyone));
    const all = button(say("everyone"), toggle, { class: "everyone", "aria-pressed": String(everyone), "data-value": JSON.stringify(field.everyone) });
    const text = isInUse ? say("nobodyIn", { label }) : say("nobody"); // a warning is also shown far from its heading
    parts.push(isDeserted && hindrance({ kind: "note", text }, scope, isInUse), (everyone || !isDeserted) && all);
  }
  if (!parts.some(Boolean)) return obstacle && hindrance(obstacle, scope, false);
  const content = [hindrance(obstacle, scope, isInUse), hint(field.hint), ...parts];
  const attributes = marks(field, scope);
  if (field.folded) return fold(attributes, label, isInUse, content);
  return label ? el("fieldset", { class: "group", ...attributes }, el("legend", {}, label), ...content) : el("div", attributes, ...content);
}

/**
 * The ranges that end before they begin. The ends are numbers, or tables of them.
 * @type {(least: any, most: any) => { least: number, most: number }[]}
 */
function crossed(least, most) {
  if (isTable(least)) return Object.keys(least).flatMap((key) => crossed(least[key], most?.[key]));
  return least > most ? [{ least, most }] : [];
}

/**
 * It opens by itself on what is in use, so that no order is hidden.
 * @type {(attributes: Record<string, string>, label: string, isInUse: boolean, content: Child[]) => HTMLElement}
 */
export function fold(attributes, label, isInUse, content) {
  const id = attributes["data-key"];
  if (isInUse && !state.unfolded.has(id)) state.unfolded.set(id, true);
  const open = state.unfolded.get(id) ?? false;
  const onclick = (/** @type {Event} */ event) => {
    event.preventDefault();
    state.unfolded.set(id, !open);
    state.redraw();
  };
  return el("details", { ...attributes, open }, el("summary", { onclick, class: isInUse && "in-use" }, label), ...content);
}
