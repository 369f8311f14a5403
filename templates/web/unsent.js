// Keeps what is typed in a box through a reload, but no longer than the tab: it may hold a pasted key.

/** @param {HTMLTextAreaElement} box */
const placeOf = (box) => `pbem unsent ${box.closest("section")?.dataset.seat} ${box.closest("details")?.dataset.with ?? "ahead"}`;

/** @param {(storage: Storage) => void} use */
function withStorage(use) {
  try {
    use(sessionStorage);
  } catch {
    // The builder says that this browser keeps nothing.
  }
}

/** @type {(box: HTMLTextAreaElement, text?: string) => void} */
export const keep = (box, text = box.value) => withStorage((storage) => storage.setItem(placeOf(box), text));

/** @param {HTMLElement} part */
export function keepBoxesOf(part) {
  for (const box of part.querySelectorAll("textarea")) {
    withStorage((storage) => (box.value = storage.getItem(placeOf(box)) ?? ""));
    if (box.value) box.closest("details")?.setAttribute("open", "");
  }
  part.addEventListener("input", ({ target }) => target instanceof HTMLTextAreaElement && keep(target));
}
