// Sends the day until which the player is away, and orders for the turn after this one.

import { coded } from "../builder/dom.js";
import { keep, keepBoxesOf } from "./unsent.js";

const absence = document.getElementById("absence");

/**
 * @param {HTMLFormElement} form
 * @param {string} route
 * @param {RequestInit} request
 * @returns {Promise<{ ok?: boolean, errors?: { line?: number }[] }>}
 */
async function send(form, route, request) {
  const result = /** @type {HTMLOutputElement} */ (form.querySelector("output"));
  result.value = "";
  try {
    const answer = await (await fetch(`${location.pathname}/${route}`, request)).json();
    result.replaceChildren(...coded(answer.message));
    document.dispatchEvent(new Event("desk-changed"));
    return answer;
  } catch {
    result.value = form.dataset.failed ?? "";
    return {};
  }
}

/** @param {HTMLFormElement} form */
async function sendAhead(form) {
  const [card, box] = /** @type {[HTMLSelectElement, HTMLTextAreaElement]} */ ([...form.elements]);
  // The card that is picked replaces one that a mistake brought into the box.
  const earlier = [...card.options].find(({ value }) => value.trim() && box.value.startsWith(value));
  if (earlier && card.value.trim()) box.value = box.value.slice(earlier.value.length);
  const body = card.value + box.value;
  const { ok, errors = [] } = await send(form, "orders/next", { method: "PUT", body });
  if (ok) keep(box, "");
  // A mistake's line counts those that the card put above the typed ones, so the box gains them.
  if (card.value.trim() && box.value && body === card.value + box.value && errors.some(({ line }) => line)) {
    [card.selectedIndex, box.value] = [card.length - 1, body];
  }
}

if (absence) keepBoxesOf(absence);
absence?.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  const typed = new FormData(form);
  if (typed.has("orders")) sendAhead(form);
  else {
    const until = event.submitter?.getAttribute("value") ?? typed.get("until");
    send(form, "away", { method: "PUT", body: JSON.stringify({ until }) });
  }
});
