// The controls that offer options: to pick one, or to rank some.

/** @import { Each, Note, Option, Pick, Rank, Scope } from "./types.js" */
/** @import { Child } from "./dom.js" */
import { fieldsOf } from "./controls.js";
import { button, el, hint, row } from "./dom.js";
import { changing, holdingStill, state } from "./draft.js";
import { cited, commas, filled, labelled, menu, say } from "./menu.js";
import { picker } from "./picker.js";
import { countIn, edit, gateOf, holds, isKeptAt, marks, remark, worded } from "./scope.js";
import { includes, merge, put, same, valueAt } from "./tables.js";

/** @typedef {Option & { label: string, obstacle?: Note, badge?: string }} Shown */

/** More areas than this go into a list that drops down. */
const MOST_CHIPS = 4;

/** @type {(options: Pick["options"], scope: Scope, isWished: (option: Option) => boolean) => Shown[]} */
const shownOf = (options, scope, isWished) =>
  options.flatMap((given) => {
    const option = typeof given === "string" ? { value: given, area: given } : cited(given);
    const { isShown, obstacle } = gateOf(option, scope, isWished(option));
    const name = option.label ?? menu.places[option.area ?? ""];
    const label = option.remark ? commas([name, option.remark]) : name;
    const notes = (option.fields ?? []).map((field) => cited(field)).filter((field) => field.kind === "note");
    const badge = notes.find((note) => note.badge && holds(note.needs, scope.tallies))?.badge;
    return isShown ? [{ ...option, label, obstacle, badge }] : [];
  });

/** @type {(field: Pick, scope: Scope) => Child} */
export function pick(field, scope) {
  const wished = valueAt(scope.wishes, field.key) ?? field.now;
  const isWished = (/** @type {Option} */ { value }) => value !== undefined && (field.key.length ? same(value, wished) : includes(wished, value));
  const isSpent = (/** @type {Option} */ option) => field.once && scope.tallies.get(field.once + option.value) && !isWished(option);
  const options = shownOf([...(field.blank ? [field.blank] : []), ...field.options], scope, isWished).filter((option) => !isSpent(option));
  const isKept = field.key.length > 0 && isKeptAt(scope, field.key);
  const chosen = options.find(isWished) ?? (field.blank && !isKept ? options[0] : undefined);
  const choose = (/** @type {Shown} */ { value, suggests = {} }) => {
    if (value !== chosen?.value) for (const [key, item] of Object.entries(suggests)) edit(scope, [key], item);
    if (field.key.length) return edit(scope, field.key, value ?? field.unset);
    for (const key of options.flatMap((option) => Object.keys(option.value ?? {}))) edit(scope, [key], value?.[key]);
  };
  if (!options.length && !isKept) {
    const why = field.exhausted ?? say("exhausted");
    scope.account.lacking.push(why);
    return fieldset(field, scope, [el("div", { class: "note lacking" }, why)]);
  }
  const parts = [hint(worded(field.hint, field, scope)), ...optionsOf(field, scope, options, chosen ? [chosen] : [], choose)];
  if (chosen) {
    record(field, scope, chosen.value, [chosen]);
    parts.push(...follow(chosen, scope));
    if (chosen.value !== undefined && field.wants?.every((key) => !(key in scope.order) && !isKeptAt(scope, [key]))) scope.account.lacking.push(field.wanting ?? "");
  } else if (!isKept) scope.account.lacking.push(field.lacking ?? say("pickArea"));
  return fieldset(field, scope, parts);
}

/** @type {(field: Rank, scope: Scope) => Child} */
export function rank(field, scope) {
  /** @type {any[]} */
  const wished = isKeptAt(scope, field.key) ? [] : [valueAt(scope.wishes, field.key) ?? field.now ?? []].flat();
  const options = shownOf(field.options, scope, (option) => wished.some((value) => same(value, option.value)));
  // A standing order may name what is no longer to be had.
  for (const value of field.now ?? []) if (!options.some((option) => same(option.value, value))) options.push({ label: value, value });
  if (!options.length) return undefined;
  const ranked = [...new Set(wished.flatMap((value) => options.find((option) => same(option.value, value)) ?? []))].slice(0, field.most);
  const toggle = (/** @type {Shown} */ option) => {
    const rest = ranked.filter((other) => other !== option);
    const next = rest.length < ranked.length ? rest : [...rest.filter((other) => !other.alone && !option.alone), option];
    edit(scope, field.key, next.slice(-(field.most ?? Infinity)).map(({ value }) => value));
  };
  const parts = optionsOf(field, scope, options, ranked, toggle);
  if (!isKeptAt(scope, field.key)) {
    if (ranked.length < (field.least ?? 0)) scope.account.lacking.push(field.lacking ?? "");
    record(field, scope, ranked.length ? ranked.map(({ value }) => value) : undefined, ranked);
  }
  return fieldset(field, scope, [hint(field.hint), ...parts, ...ranked.flatMap((option) => follow(option, scope))]);
}

/** @type {(field: Each, scope: Scope) => Child} */
export function each(field, scope) {
  const isNamed = (/** @type {Option} */ { value }) => valueAt(scope.wishes, [...field.key, value]) !== undefined;
  const options = shownOf(field.options, scope, isNamed);
  const named = options.filter(isNamed);
  const toggle = (/** @type {Shown} */ option) => edit(scope, [...field.key, option.value], isNamed(option) ? undefined : field.start);
  const fields = named.map(({ value, label }) => ({ ...field.field, key: [...field.key, value], label: filled(field.field.label, { place: label }) }));
  const chooser = optionsOf({ ...field, kind: "rank", unordered: true }, scope, options, named, toggle);
  return fieldset(field, scope, [...chooser, ...fieldsOf(fields, scope)]);
}

/**
 * What holds already is written only if it has changed, and withdrawn if it has been emptied.
 * @type {(field: Pick | Rank, scope: Scope, value: any, lit: Shown[]) => void}
 */
function record(field, scope, value, lit) {
  if (same(value, field.now) || (value ??= field.unset) === undefined) return;
  if (field.key.length) put(scope.order, field.key, structuredClone(value));
  else merge(scope.order, value);
  scope.told.push(labelled(field.label, lit.length ? commas(lit.map(({ label }) => label)) : say("none")));
}

/** @type {(option: Shown, scope: Scope) => Child[]} */
function follow(option, scope) {
  countIn(option, scope);
  return [option.obstacle && remark({ ...option.obstacle, tone: "warning" }, scope), ...fieldsOf(option.fields ?? [], scope)];
}

/** @type {(field: Pick | Rank | Each, scope: Scope, parts: Child[]) => HTMLElement} */
const fieldset = (field, scope, parts) => el("fieldset", { class: field.kind, ...marks(field, scope) }, field.label && el("legend", {}, field.label), ...parts);

/** @type {(field: Pick | Rank, scope: Scope, options: Shown[], lit: Shown[], press: (option: Shown) => void) => Child[]} */
function optionsOf(field, scope, options, lit, press) {
  const isNumbered = field.kind === "rank" && !field.unordered && lit.length > 1;
  const chip = (/** @type {Shown} */ option) => {
    const place = lit.indexOf(option) + 1;
    const attributes = { "aria-pressed": String(place > 0), "data-value": JSON.stringify(option.value), "data-place": isNumbered && place > 0 && place };
    const element = button(option.label, changing(() => press(option)), { ...attributes, class: option.obstacle && "doubtful" });
    element.append(...(option.face ?? []).map((text) => el("small", {}, text)));
    return element;
  };
  if (field.kind === "pick" && field.look) return [el("div", { class: field.look }, ...options.map(chip))];
  const areas = options.filter((option) => option.area);
  if (!areas.length) return [row(...options.map(chip))];

  const id = `map ${marks(field, scope)["data-key"]}`;
  if (field.kind === "pick" && !lit.length && !state.unfolded.has(id)) state.unfolded.set(id, true);
  const isOpen = state.unfolded.get(id) ?? false;
  const flip = (/** @type {Event} */ event) => holdingStill(event.target, () => (state.unfolded.set(id, !isOpen), state.redraw()));
  const toMap = button(say("map"), flip, { class: "to-map", "aria-expanded": String(isOpen) });
  const target = (/** @type {Shown} */ option) => ({
    ...option,
    area: option.area ?? "",
    isLit: lit.includes(option),
    isDoubtful: Boolean(option.obstacle),
    press: changing(() => press(option)),
  });
  const legend = field.kind === "pick" && areas.some(({ badge }) => badge) && hint(field.legend);
  const map = isOpen && el("div", { class: "map" }, picker(areas.map(target)), legend);
  if (areas.length <= MOST_CHIPS) return [row(...options.map(chip), toMap), map];
  const list = field.kind === "pick" ? dropDown(field.label, options, lit[0], press) : dropDown(field.label, options.filter((option) => !lit.includes(option)), undefined, press);
  return [field.kind === "rank" && row(...lit.map(chip)), el("div", { class: "listed" }, list, toMap), map];
}

/** @type {(label: string, options: Shown[], chosen: Shown | undefined, press: (option: Shown) => void) => HTMLElement} */
function dropDown(label, options, chosen, press) {
  const codeOf = (/** @type {Shown} */ option) => JSON.stringify(option.value ?? null);
  const onchange = changing(({ target }) => options.filter((option) => codeOf(option) === target.value).forEach(press));
  return el(
    "select",
    { "aria-label": label, autocomplete: "off", value: chosen ? codeOf(chosen) : "", onchange },
    !chosen && el("option", { "data-key": "", value: "" }, say("choose")),
    ...options.map((option) => el("option", { "data-key": codeOf(option), value: codeOf(option) }, option.badge ? commas([option.label, option.badge]) : option.label)),
  );
}
