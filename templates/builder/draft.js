// The one draft from which the controls and the file are both drawn, and its keeping.

/** @import { Draft, Entry, Path, Table } from "./types.js" */
import { isServed, menu } from "./menu.js";
import { overlap, put } from "./tables.js";

const SEAT = `pbem draft ${menu.draft.seat} `;
const SHELF = `${SEAT}${menu.draft.link} ${menu.draft.head}`;
/** Pasted orders may hold these, and other pages from files can read what is stored. */
const SECRETS = [menu.heading.key, isServed && location.pathname.split("/").at(-1)].filter(Boolean);

/** @type {(wishes?: Table) => Entry} */
export const newEntry = (wishes = {}) => ({ id: Math.random().toString(36).slice(2), wishes, kept: [] });
/** @type {() => Draft} */
export const newDraft = () => ({ root: { ...newEntry(), id: "" }, lists: {} });

export const state = {
  draft: newDraft(),
  /** Whether the player has a draft, and whether the browser keeps it. */
  isBegun: false,
  isKept: true,
  /** @type {Draft[]} */
  past: [],
  /**
   * Which folds and maps are open. It is no part of the orders.
   * @type {Map<string, boolean>}
   */
  unfolded: new Map(),
  redraw() {},
};

export function loadDraft() {
  try {
    const stored = JSON.parse(localStorage.getItem(SHELF) ?? "null");
    if (stored?.root) Object.assign(state, { draft: stored, isBegun: true });
  } catch {
    state.isKept = false;
  }
}

function saveDraft() {
  const secret = new RegExp(SECRETS.map((text) => text.replace(/\W/g, "\\$&")).join("|"), "gi");
  const text = JSON.stringify(state.draft, (_, value) => (typeof value === "string" ? value.replace(secret, "") : value));
  state.isBegun = true;
  try {
    for (const shelf of Object.keys(localStorage)) {
      if (shelf.startsWith(SEAT) && parseInt(shelf.slice(SEAT.length)) < menu.draft.link) localStorage.removeItem(shelf);
    }
    localStorage.setItem(SHELF, text);
    state.isKept = true;
  } catch {
    state.isKept = false;
  }
}

/** @type {EventTarget | null} */
let typedIn = null;

/**
 * A handler that changes the draft. A run of typing is undone as one.
 * @type {(change: (event: any) => void) => (event: Event) => void}
 */
export const changing = (change) => (event) => {
  if (event.target !== typedIn) state.past.push(structuredClone(state.draft));
  typedIn = event.type === "input" ? event.target : null;
  holdingStill(event.target, () => {
    change(event);
    saveDraft();
    state.redraw();
  });
};

export function undo() {
  [state.draft, typedIn] = [state.past.pop() ?? state.draft, null];
  saveDraft();
  state.redraw();
}

/**
 * What is under the finger stays there, though the page above it grows or shrinks.
 * @type {(target: EventTarget | null, change: () => void) => void}
 */
export function holdingStill(target, change) {
  if (!(target instanceof Element)) return change();
  const before = target.getBoundingClientRect().top;
  change();
  const shift = target.isConnected ? target.getBoundingClientRect().top - before : 0;
  if (Math.abs(shift) > 1) scrollBy(0, shift);
}

/**
 * It replaces whatever was kept of sent orders at that place.
 * @type {(entry: Entry, path: Path, value: unknown) => void}
 */
export function wish(entry, path, value) {
  put(entry.wishes, path, structuredClone(value));
  entry.kept = entry.kept.filter((kept) => !overlap(kept.path, path));
}

/**
 * The entry of a section that has just one.
 * @type {(draft: Draft, id: string) => Entry}
 */
export const soleEntry = (draft, id) => (draft.lists[id] ??= [{ ...newEntry(), id }])[0];
