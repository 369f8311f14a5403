// Shows one season at a time, the one that the address names: index.html#turn-05.
// Without this script, and on paper, every season shows, one below another.

const stepper = /** @type {HTMLElement} */ (document.getElementById("stepper"));
const slider = /** @type {HTMLInputElement} */ (stepper.querySelector("input"));
const [earlier, later] = stepper.querySelectorAll("button");
const steps = [...document.querySelectorAll(".step")];
const last = steps.length - 1;

/** @param {number} index */
function show(index) {
  slider.valueAsNumber = index;
  slider.ariaValueText = steps[index].ariaLabel;
  earlier.ariaDisabled = String(index === 0);
  later.ariaDisabled = String(index === last);
  steps.forEach((step, other) => step.classList.toggle("away", other !== index));
}

/** @param {string} hash */
function stepAt(hash) {
  return steps.findIndex((step) => `#${step.id}` === hash);
}

/** @param {number} index */
function go(index) {
  if (!steps[index]) return;
  history.pushState(index, "", `#${steps[index].id}`);
  show(index);
}

/**
 * An address such as #runes names no season, so its entry in the history remembers one.
 * @param {number} otherwise
 */
function followAddress(otherwise) {
  const named = stepAt(location.hash);
  const index = named < 0 ? Math.min(history.state ?? otherwise, last) : named;
  history.replaceState(index, "");
  show(index);
}

earlier.addEventListener("click", () => go(slider.valueAsNumber - 1));
later.addEventListener("click", () => go(slider.valueAsNumber + 1));
slider.addEventListener("input", () => show(slider.valueAsNumber));
slider.addEventListener("change", () => go(slider.valueAsNumber));
addEventListener("popstate", () => followAddress(slider.valueAsNumber));

// A browser cannot scroll to a season until it shows.
for (const link of document.querySelectorAll("a")) {
  const index = stepAt(link.getAttribute("href") ?? "");
  if (index >= 0) link.addEventListener("click", () => show(index));
}

stepper.hidden = false;
followAddress(last);
