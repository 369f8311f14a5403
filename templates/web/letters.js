// Sends letters, and shows new ones. One that is being written outlasts those, and a reload.

import { coded } from "../builder/dom.js";
import { keep, keepBoxesOf } from "./unsent.js";

const shelf = /** @type {HTMLElement} */ (document.getElementById("conversations"));
const desk = /** @type {HTMLElement} */ (document.getElementById("desk"));
const count = () => /** @type {HTMLElement} */ (desk.firstElementChild).dataset.letters;
const conversationsIn = (/** @type {ParentNode} */ part) => [...part.querySelectorAll("details")];
const url = `${location.pathname}/letters`;
let shown = count();

function showTimes() {
  for (const stamp of shelf.querySelectorAll("span")) {
    const at = new Date(1000 * Number(stamp.dataset.at));
    stamp.textContent = at.toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
  }
}

async function refresh() {
  const asked = count();
  const answer = await fetch(url).catch(() => undefined);
  if (!answer?.ok) return;
  shown = asked;
  for (const fresh of conversationsIn(document.createRange().createContextualFragment(await answer.text()))) {
    const old = conversationsIn(shelf).find((each) => each.dataset.with === fresh.dataset.with);
    if (!old) shelf.append(fresh);
    else {
      old.open ||= fresh.open;
      old.children[1].replaceWith(fresh.children[1]);
    }
  }
  showTimes();
}

/** @param {HTMLFormElement} form */
async function send(form) {
  const [box, button, result] = /** @type {[HTMLTextAreaElement, HTMLButtonElement, HTMLOutputElement]} */ ([...form.elements]);
  const body = JSON.stringify({ to: JSON.parse(form.closest("details")?.dataset.with ?? ""), text: box.value });
  [button.disabled, box.readOnly, result.value] = [true, true, ""];
  try {
    const { ok, message } = await (await fetch(url, { method: "POST", body, headers: { "Content-Type": "application/json" } })).json();
    result.replaceChildren(...coded(message));
    if (ok) box.value = "";
    keep(box);
    await refresh();
  } catch {
    result.value = form.dataset.failed ?? "";
  }
  [button.disabled, box.readOnly] = [false, false];
}

shelf.addEventListener("submit", (event) => {
  event.preventDefault();
  send(/** @type {HTMLFormElement} */ (event.target));
});
new MutationObserver(() => count() === shown || refresh()).observe(desk, { childList: true });
keepBoxesOf(shelf);
showTimes();
