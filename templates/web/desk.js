// Keeps the desk up to date, and notices a new report. The server has all the words.

const PAUSE = 20_000;
/** After orders are sent, the season may be run at once, though strategists take a while. */
const EAGER = { pause: 500, lasts: 60_000 };

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const desk = byId("desk");
const factsOf = (/** @type {ParentNode} */ part) => /** @type {HTMLElement} */ (part.firstElementChild).dataset;
const { report } = factsOf(desk);
let [shown, sentAt, typedAt, asked, timer] = [desk.firstElementChild?.outerHTML, -Infinity, -Infinity, 0, 0];

const hasJustSent = () => performance.now() - sentAt < EAGER.lasts;

/** @param {string} html */
function show(html) {
  const fresh = document.createRange().createContextualFragment(html);
  if (factsOf(fresh).report !== report) {
    // Someone who is reading or writing is told; one who waits for the season is taken to it.
    if (hasJustSent() && typedAt < sentAt) openNewReport();
    else byId("new-report").hidden = false;
  } else if (fresh.firstElementChild?.outerHTML !== shown) {
    shown = fresh.firstElementChild?.outerHTML;
    desk.replaceChildren(fresh);
  }
}

function openNewReport() {
  sentAt = -Infinity;
  history.scrollRestoration = "manual";
  history.replaceState(null, "", location.pathname);
  location.reload();
}

async function look() {
  const mine = ++asked;
  clearTimeout(timer);
  if (document.hidden) return;
  try {
    const answer = await fetch(`${location.pathname}/desk`, { signal: AbortSignal.timeout(PAUSE) });
    const html = await answer.text();
    if (mine !== asked) return;
    byId("dead-link").hidden = answer.status !== 404;
    if (answer.ok) show(html);
  } catch {
    // A phone is often out of reach. The next look will do.
  }
  if (mine === asked) timer = setTimeout(look, hasJustSent() && "allIn" in factsOf(desk) ? EAGER.pause : PAUSE);
}

byId("new-report").addEventListener("click", (event) => {
  event.preventDefault();
  openNewReport();
});
document.addEventListener("orders-sent", () => {
  sentAt = performance.now();
  look();
});
document.addEventListener("input", () => (typedAt = performance.now()));
document.addEventListener("desk-changed", look);
document.addEventListener("visibilitychange", look);
addEventListener("online", look);
addEventListener("pageshow", (event) => event.persisted && look());
timer = setTimeout(look, PAUSE);
