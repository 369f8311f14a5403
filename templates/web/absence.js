// Sends the day until which the player is away, and orders for the turn after this one.

import { coded } from "../builder/dom.js";

/**
 * @param {HTMLFormElement} form
 * @param {string} route
 * @param {RequestInit} request
 */
async function send(form, route, request) {
  const result = /** @type {HTMLOutputElement} */ (form.querySelector("output"));
  result.value = "";
  try {
    const { message } = await (await fetch(`${location.pathname}/${route}`, request)).json();
    result.replaceChildren(...coded(message));
    document.dispatchEvent(new Event("desk-changed"));
  } catch {
    result.value = form.dataset.failed ?? "";
  }
}

document.getElementById("absence")?.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  const typed = new FormData(form);
  if (typed.has("orders")) send(form, "orders/next", { method: "PUT", body: `${typed.get("heading")}${typed.get("orders")}` });
  else {
    const until = event.submitter?.getAttribute("value") ?? typed.get("until");
    send(form, "away", { method: "PUT", body: JSON.stringify({ until }) });
  }
});
