// Makes the report's map a window that pans and zooms. Without this script, and on paper, it shows whole.

/** @typedef {{ x: number, y: number }} Point */

// A zoom of 1 draws a unit's letters at about 10 px.
const READABLE = 1;
const LEAST_READABLE = 0.75;
const CLOSEST = 2.5;
const ZOOM_STEP = 1.4;
const PAN_STEP = 80;
// A finger never lands quite still.
const TAP_SLACK = 8;

/** @param {string} selector */
const part = (selector) => /** @type {HTMLElement} */ (document.querySelector(`#map ${selector}`));
const frame = part(".table");
const told = part(".told");
const board = /** @type {SVGSVGElement} */ (frame.querySelector("svg")).viewBox.baseVal;
const start = { x: Number(frame.dataset.x), y: Number(frame.dataset.y) };

/** The zoom, and the point of the board that lies in the middle of the frame. */
let view = { ...start, zoom: READABLE };
/** @type {Map<number, Point>} */
const pointers = new Map();
let travelled = 0;

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.min(most, Math.max(least, value));
const wholeZoom = () => Math.min(1, frame.clientWidth / board.width, frame.clientHeight / board.height);

/**
 * Keeps the frame on the board, or the board in the middle of a frame that is larger.
 * @type {(middle: number, room: number, size: number) => number}
 */
const within = (middle, room, size) => (room >= size ? size / 2 : clamp(middle, room / 2, size - room / 2));

/** @type {(middle: Point, zoom: number) => void} */
function look(middle, zoom) {
  zoom = clamp(zoom, wholeZoom(), CLOSEST);
  const x = within(middle.x, frame.clientWidth / zoom, board.width);
  const y = within(middle.y, frame.clientHeight / zoom, board.height);
  view = { x, y, zoom };
  for (const [name, value] of Object.entries(view)) frame.style.setProperty(`--${name}`, String(value));
}

/**
 * Carries what lies under one point of the frame to another, and magnifies around it.
 * @type {(from: Point, to: Point, factor: number) => void}
 */
function carry(from, to, factor) {
  const zoom = clamp(view.zoom * factor, wholeZoom(), CLOSEST);
  look({ x: view.x + from.x / view.zoom - to.x / zoom, y: view.y + from.y / view.zoom - to.y / zoom }, zoom);
}

/** @type {(right: number, down: number) => void} */
const pan = (right, down) => look({ x: view.x + (right * PAN_STEP) / view.zoom, y: view.y + (down * PAN_STEP) / view.zoom }, view.zoom);
const zoomIn = () => look(view, view.zoom * ZOOM_STEP);
const zoomOut = () => look(view, view.zoom / ZOOM_STEP);
const showWhole = () => look(view, wholeZoom());
const showStart = () => look(start, READABLE);

/**
 * Where a pointer is, from the middle of the frame.
 * @param {MouseEvent} event
 */
function pointOf(event) {
  const box = frame.getBoundingClientRect();
  return { x: event.clientX - box.x - box.width / 2, y: event.clientY - box.y - box.height / 2 };
}

/** The point between the fingers, and how far apart they are. */
function grip() {
  const [one, other = one] = pointers.values();
  return { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2, spread: Math.hypot(one.x - other.x, one.y - other.y) || 1 };
}

/** @param {PointerEvent} event */
function press(event) {
  if (event.button !== 0) return;
  travelled = pointers.size ? Infinity : 0;
  pointers.set(event.pointerId, pointOf(event));
}

/** @param {PointerEvent} event */
function drag(event) {
  if (!pointers.has(event.pointerId)) return;
  const before = grip();
  pointers.set(event.pointerId, pointOf(event));
  const after = grip();
  travelled += Math.hypot(after.x - before.x, after.y - before.y);
  if (travelled > TAP_SLACK) carry(before, after, after.spread / before.spread);
}

/** @param {PointerEvent} event */
const release = (event) => pointers.delete(event.pointerId);

/**
 * A bare wheel is left to scroll the page. A pinch on a touchpad comes as a wheel with Ctrl.
 * @param {WheelEvent} event
 */
function wheel(event) {
  if (!event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  carry(pointOf(event), pointOf(event), clamp(Math.exp(-event.deltaY / 100), 1 / ZOOM_STEP, ZOOM_STEP));
}

/**
 * A touch screen shows no tooltips, so a tap tells of an area, and a second tap puts that away.
 * @param {Element | null} spot
 */
function tell(spot) {
  const last = frame.querySelector(".tapped");
  last?.classList.remove("tapped");
  const next = spot === last ? null : spot;
  next?.classList.add("tapped");
  told.textContent = next?.textContent ?? "";
}

/** @type {Record<string, () => void>} */
const KEYS = {
  ArrowLeft: () => pan(-1, 0),
  ArrowRight: () => pan(1, 0),
  ArrowUp: () => pan(0, -1),
  ArrowDown: () => pan(0, 1),
  "+": zoomIn,
  "=": zoomIn,
  "-": zoomOut,
  0: showWhole,
  Escape: () => tell(null),
};

/**
 * A key that cannot move the map any further scrolls the page.
 * @param {KeyboardEvent} event
 */
function key(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const before = view;
  KEYS[event.key]?.();
  if (view.x !== before.x || view.y !== before.y || view.zoom !== before.zoom) event.preventDefault();
}

frame.addEventListener("pointerdown", press);
addEventListener("pointermove", drag);
addEventListener("pointerup", release);
addEventListener("pointercancel", release);
// Safari would scroll the page with two fingers too.
frame.addEventListener("touchmove", (event) => event.touches.length > 1 && event.preventDefault(), { passive: false });
frame.addEventListener("wheel", wheel, { passive: false });
frame.addEventListener("click", (event) => {
  if (travelled <= TAP_SLACK) tell(/** @type {Element} */ (event.target).closest(".spot"));
});
told.addEventListener("click", () => tell(null));
part(".window").addEventListener("keydown", key);
part(".to-start").addEventListener("click", showStart);
part(".to-whole").addEventListener("click", showWhole);
part(".zoom-out").addEventListener("click", zoomOut);
part(".zoom-in").addEventListener("click", zoomIn);
addEventListener("resize", () => look(view, view.zoom));

// Paper cannot be unfolded.
addEventListener("beforeprint", () => {
  for (const folded of document.querySelectorAll("details.battle, #map details")) folded.setAttribute("open", "");
});

part(".zoom").remove();
part(".steering").hidden = false;
frame.classList.add("movable");
// A wide screen can show the board from side to side.
const across = frame.clientWidth / board.width;
look(start, LEAST_READABLE <= across && across < READABLE ? across : READABLE);

// On a phone the legend is taller than the map.
part("details").toggleAttribute("open", innerWidth > 600);
