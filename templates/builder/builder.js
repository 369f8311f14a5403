// The order builder. Each change to the draft draws the controls, the file and the outcome afresh.

/** @import { Child } from "./dom.js" */
/** @import { Sheet } from "./sections.js" */
import { adviserPanel } from "./adviser.js";
import { fold } from "./controls.js";
import { button, coded, el, hint, patch, row } from "./dom.js";
import { changing, loadDraft, newDraft, state, undo } from "./draft.js";
import { desk, isServed, menu, say } from "./menu.js";
import { Outcome } from "./outcome.js";
import { postButtons } from "./post.js";
import { reopened } from "./reopening.js";
import { drawSheet, lead } from "./sections.js";
import { banners, check, heard, learnOrders, send, staleness } from "./server.js";
import { isEmpty } from "./tables.js";
import { toml } from "./toml.js";

const builder = /** @type {HTMLElement} */ (document.getElementById("builder"));
/** A link stands for the key, which is then best not shown. */
const HEADING = Object.fromEntries(Object.entries(menu.heading).filter(([key, value]) => value !== null && (!isServed || key !== "key")));

/** At a question, the orders as they stand. */
const firstDraft = () => (menu.start ? reopened(menu.start) : newDraft());

function draw() {
  const { typed } = state.draft;
  /** @type {Sheet} */
  const sheet = typed === undefined ? drawSheet(state.draft) : { elements: [typingPanel(typed)], accounts: [], orders: {} };
  const text = typed ?? [menu.markers[0], toml({ ...HEADING, ...sheet.orders }), menu.markers[1], ""].join("\n");
  const outcome = new Outcome(sheet, text);
  outcome.annotate();
  const isChecked = isServed && Boolean(typed?.trim() || menu.start || !isEmpty(sheet.orders));
  const isAwaited = isChecked && !outcome.verdict && heard.unchecked?.text !== text;
  const result = el("section", { class: "panel result", "data-key": "result", "aria-busy": String(isAwaited) }, ...outcome.told(), ...aboutTheDraft(outcome));
  patch(builder, [el("div", { class: "sections" }, ...adviserPanel(sheet.orders), ...sheet.elements), el("div", { class: "side" }, result), bar(outcome)]);
  check(isChecked ? text : "");
}

/** @param {string} typed */
function typingPanel(typed) {
  const oninput = changing(({ target }) => (state.draft.typed = target.value));
  const box = el("textarea", { rows: 14, "aria-label": say("file"), autocomplete: "off", autocapitalize: "off", spellcheck: "false", value: typed, oninput });
  const back = button(say("click"), changing(() => delete state.draft.typed));
  return el("section", { class: "panel typing", "data-key": "typing" }, el("h3", { tabindex: -1 }, say("file")), box, row(back));
}

/** @type {(outcome: Outcome) => Child[]} */
function aboutTheDraft({ text, isInForce }) {
  const [{ inForce }, isTyped] = [heard, state.draft.typed !== undefined];
  const type = (/** @type {Event} */ event) => {
    changing(() => (state.draft.typed = text))(event);
    lead("typing");
  };
  const reopen = inForce && button(say("reopen"), changing(() => (state.draft = reopened(inForce))));
  return [
    reopen && !isInForce && el("div", { class: "note differs" }, say("differs"), row(reopen)),
    !state.isKept && hint(say("unsaved")),
    !isTyped && fold({ "data-key": "file" }, say("file"), false, [el("pre", { class: "file", tabindex: 0 }, text)]),
    row(
      button(say("undo"), undo, { disabled: !state.past.length }),
      button(say("afresh"), changing(() => (state.draft = firstDraft()))),
      isServed && !isTyped && button(say("type"), type),
    ),
  ];
}

/** @param {Outcome} outcome */
function sendButton({ text, lacking, verdict, isDelivered, isResigning }) {
  if (isDelivered && !staleness()) return button(say("isSent"), () => {}, { class: "main done", "data-key": "send", disabled: true });
  // Only the game can tell whether typed orders resign.
  const isUnread = state.draft.typed !== undefined && !verdict && heard.unchecked?.text !== text;
  const disabled = lacking.length > 0 || heard.isSending || isUnread || Boolean(staleness());
  const press = () => (!isResigning || confirm(say("sureToResign"))) && send(text);
  return button(say("send"), press, { class: "main", "data-key": "send", disabled });
}

/** @param {Outcome} outcome */
function bar(outcome) {
  const { tone, words, account } = outcome.status();
  const buttons = isServed ? [sendButton(outcome)] : postButtons(outcome.text, outcome.lacking.length > 0);
  const show = () => lead((tone === "lacking" && account?.panel.dataset.key) || "result");
  const status = el("button", { type: "button", class: `status ${tone}`, "data-key": "status", onclick: show }, el("span", {}, ...coded(words)));
  return el("div", { class: isServed ? "bar served" : "bar" }, outcome.odds(), el("div", { role: "status" }, status), el("div", { class: "send" }, ...buttons));
}

/** Orders that came by mail, or from another phone, are opened unless the player has a draft here. */
async function followDesk() {
  if (!desk?.querySelector(".in-force") && !heard.inForce) return;
  await learnOrders();
  if (heard.inForce && !state.isBegun) {
    state.draft = reopened(heard.inForce);
    draw();
  }
}

/** Another tab may have changed the draft, also while this one slept behind Back. */
function catchUp() {
  loadDraft();
  draw();
}

state.redraw = draw;
state.draft = firstDraft();
catchUp();
builder.hidden = false;
addEventListener("storage", catchUp);
addEventListener("pageshow", (event) => event.persisted && catchUp());
if (desk) new MutationObserver(followDesk).observe(desk, { childList: true });
for (const banner of banners) new MutationObserver(draw).observe(banner, { attributes: true });
followDesk();
