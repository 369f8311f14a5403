// Fills the draft with what the strategist would order, if the moderator allows it.

/** @import { Table } from "./types.js" */
import { button, coded, el, hint, row } from "./dom.js";
import { changing, state } from "./draft.js";
import { desk, say } from "./menu.js";
import { asClicked, reopened } from "./reopening.js";
import { ask } from "./server.js";
import { same } from "./tables.js";

/** @type {{ isAwaited?: boolean, failure?: string, orders?: Table, reasons?: string[] }} */
let advice = {};

/** @param {Event} event */
async function takeAdvice(event) {
  advice = { isAwaited: true };
  state.redraw();
  const { status, answer } = await ask("GET", "advice");
  advice = status === 200 ? answer : { failure: answer.message };
  if (status === 200) changing(() => (state.draft = reopened(answer.orders)))(event);
  else state.redraw();
}

/** @type {(drafted: Table) => HTMLElement[]} */
export function adviserPanel(drafted) {
  if (!desk?.querySelector("[data-adviser]")) return [];
  const { isAwaited, failure, orders, reasons = [] } = advice;
  const lead = orders && (same(asClicked(orders), drafted) ? say("advised") : say("advisedOtherwise"));
  const told = [
    isAwaited && hint(say("advising")),
    failure && el("p", { class: "note error" }, failure),
    hint(lead),
    orders && el("ul", { class: "reasons" }, ...reasons.map((reason) => el("li", {}, ...coded(reason)))),
  ];
  const asking = button(say("advise"), takeAdvice, { disabled: isAwaited });
  return [el("section", { class: "panel adviser", "data-key": "adviser" }, row(asking), el("div", { "aria-live": "polite" }, ...told))];
}
