// Asks the game what it makes of the orders, and sends them. Only a served page has a game to ask.

/** @import { Table, Verdict } from "./types.js" */
import { state } from "./draft.js";
import { say } from "./menu.js";
import { same } from "./tables.js";

const WAIT = { typing: 250, retry: 4000, answer: 60_000 };

/** Each answer has the text that it is about, so that none is taken for that of other orders. */
export const heard = {
  /** @type {{ text: string, verdict: Verdict } | undefined} */
  checked: undefined,
  /** @type {{ text: string, why: string } | undefined} */
  unchecked: undefined,
  /** @type {{ text: string, isStored: boolean, isInDoubt: boolean, isLost: boolean, message: string } | undefined} */
  sent: undefined,
  isSending: false,
  /** @type {Table | undefined} */
  inForce: undefined,
};

/**
 * The status is 0 if the game did not answer, or if something on the way answered for it.
 * @type {(method: string, route: string, body?: string) => Promise<{ status: number, answer: any, pause: number }>}
 */
export async function ask(method, route, body) {
  try {
    const response = await fetch(`${location.pathname}/${route}`, { method, body, signal: AbortSignal.timeout(WAIT.answer) });
    return { status: response.status, answer: await response.json(), pause: 1000 * Number(response.headers.get("Retry-After")) || WAIT.retry };
  } catch {
    return { status: 0, answer: { message: say("unreachable") }, pause: WAIT.retry };
  }
}

let [wanted, timer, isAsking] = ["", 0, false];

/**
 * Has these orders checked once the player pauses. One request is under way at a time.
 * @param {string} text
 */
export function check(text) {
  if (text === wanted) return;
  wanted = text;
  checkIn(WAIT.typing);
}

/** @param {number} pause */
function checkIn(pause) {
  clearTimeout(timer);
  timer = setTimeout(checkNow, pause);
}

async function checkNow() {
  const text = wanted;
  if (isAsking || !text || heard.checked?.text === text) return;
  isAsking = true;
  const { status, answer, pause } = await ask("POST", "check", text);
  isAsking = false;
  if (status === 200 && text === wanted) heard.checked = { text, verdict: answer };
  heard.unchecked = status === 200 || status === 429 ? undefined : { text, why: answer.message };
  if (status === 0 || status === 429 || status >= 500) checkIn(pause);
  else if (text !== wanted) checkIn(0);
  state.redraw();
}

let lookings = 0;

/** @param {string} text */
export async function send(text) {
  heard.isSending = true;
  state.redraw();
  const { status, answer } = await ask("PUT", "orders", text);
  // With no answer, it may be only the answer that was lost.
  const [isStored, isLost] = [status === 200 && answer.ok === true, status === 0];
  Object.assign(heard, { isSending: false, sent: { text, isStored, isLost, isInDoubt: isLost, message: answer.message } });
  if ((isStored || answer.errors?.length) && text === wanted) heard.checked = { text, verdict: answer };
  if (isStored && answer.orders) {
    lookings++;
    heard.inForce = answer.orders;
  }
  if (isStored || isLost) document.dispatchEvent(new Event("orders-sent"));
  state.redraw();
  if (isLost) await learnOrders();
}

/** Finds the orders in force, which may have come by another way. */
export async function learnOrders() {
  const mine = ++lookings;
  const { status, answer, pause } = await ask("GET", "orders.json");
  if (mine !== lookings) return;
  if (status !== 200 && status !== 404) return void setTimeout(learnOrders, pause);
  const found = status === 200 ? answer : undefined;
  if (heard.sent?.isStored && !same(found, heard.inForce)) heard.sent = undefined;
  if (heard.sent) heard.sent.isInDoubt = false;
  heard.inForce = found;
  state.redraw();
}

/** The page shows one of these once its report or its link is out of date. */
export const banners = ["dead-link", "new-report"].flatMap((id) => document.getElementById(id) ?? []);
export const staleness = () => banners.find((banner) => !banner.hidden)?.textContent;
