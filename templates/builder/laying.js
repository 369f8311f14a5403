// The control that turns a tile or a home realm, and puts it on one of the places that the menu lists.

/** @import { Lay, Piece, Place, Scope, Table } from "./types.js" */
/** @import { Child } from "./dom.js" */
import { button, el, hint, row, shape } from "./dom.js";
import { changing, state } from "./draft.js";
import { edit, marks } from "./scope.js";
import { merge, same } from "./tables.js";

const LAYING = ["lay", "side", "of", "rotation"];
/** How far a piece can stretch from its first area, in the map's units. */
const SPAN = 370;
/** How many times as wide as its frame the map can be drawn. */
const MAGNIFICATIONS = [1, 1.7, 2.6, 4];
let closeness = 0;

/** @type {(field: Lay, scope: Scope) => Child} */
export function lay(field, scope) {
  const wished = Object.fromEntries(LAYING.flatMap((key) => (key in scope.wishes ? [[key, scope.wishes[key]]] : [])));
  const piece = field.pieces.find(({ areas }) => areas.includes(wished.lay)) ?? field.pieces[0];
  const rotation = piece.turnings[wished.rotation] ? wished.rotation : 0;
  const { drawing, box, places } = piece.turnings[rotation];
  const place = places.find(([, , value]) => same(value, wished));
  const advice = places.length ? piece.hint : field.nowhere;
  if (place) {
    merge(scope.order, place[2]);
    scope.told.push(piece.label);
  } else scope.account.lacking.push(advice);

  const putting = (/** @type {Table} */ value) => changing(() => LAYING.forEach((key) => edit(scope, [key], value[key])));
  /**
   * It stays where it is if it fits there, or if it has just the one place.
   * @type {(next: Piece, turned: number) => (event: Event) => void}
   */
  const taking = (next, turned) => {
    const { places } = next.turnings[turned];
    const here = places.find(([x, y]) => places.length === 1 || (x === place?.[0] && y === place[1]));
    return putting(here?.[2] ?? { lay: next.areas[0], rotation: turned });
  };
  const sides = piece.turnings.length;
  return el(
    "fieldset",
    { class: "lay", ...marks(field, scope) },
    row(...field.offers.map(({ label, value }) => button(label, putting(value), { "aria-pressed": String(same(value, wished)) }))),
    field.pieces.length > 1 && row(...field.pieces.map((each) => button(each.label, taking(each, rotation), { "aria-pressed": String(each === piece) }))),
    el(
      "div",
      { class: "in-hand" },
      button(field.left, taking(piece, (rotation + sides - 1) % sides)),
      shape("svg", { viewBox: box, role: "img", "aria-label": piece.label }, shape("use", { href: `#${drawing}` })),
      button(field.right, taking(piece, (rotation + 1) % sides)),
    ),
    hint(advice),
    row(
      button("−", zooming(-1), { "aria-label": field.farther, disabled: !closeness }),
      button("+", zooming(1), { "aria-label": field.closer, disabled: closeness === MAGNIFICATIONS.length - 1 }),
    ),
    el(
      "div",
      { class: "picker ground", style: `--times: ${MAGNIFICATIONS[closeness]}` },
      shape(
        "svg",
        { viewBox: groundFor(field) },
        shape("use", { href: "#board" }),
        place && shape("use", { class: "put", href: `#${drawing}`, x: place[0], y: place[1] }),
        ...places.map((each) => light(each, each === place, putting(each[2]))),
      ),
    ),
  );
}

/**
 * It closes in on the piece if that is laid, or else on the middle of the frame.
 * @type {(step: number) => () => void}
 */
const zooming = (step) => () => {
  const frame = /** @type {HTMLElement} */ (document.querySelector(".ground"));
  const across = (frame.scrollLeft + frame.clientWidth / 2) / frame.scrollWidth;
  const down = (frame.scrollTop + frame.clientHeight / 2) / frame.scrollHeight;
  closeness += step;
  state.redraw();
  frame.scrollTo(across * frame.scrollWidth - frame.clientWidth / 2, down * frame.scrollHeight - frame.clientHeight / 2);
  const [box, piece] = [frame.getBoundingClientRect(), frame.querySelector(".chosen")?.getBoundingClientRect()];
  if (piece) frame.scrollBy(piece.x - box.x + (piece.width - box.width) / 2, piece.y - box.y + (piece.height - box.height) / 2);
};

/**
 * It holds every place of every piece, so that the map keeps still under the finger.
 * @param {Lay} field
 */
function groundFor({ pieces }) {
  const places = pieces.flatMap(({ turnings }) => turnings.flatMap((turning) => turning.places));
  const [xs, ys] = [places.map(([x]) => x), places.map(([, y]) => y)];
  const margin = Math.max(SPAN - (Math.max(...xs) - Math.min(...xs)) / 2, SPAN / 3);
  const [left, top] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
  return `${left} ${top} ${Math.max(...xs) + margin - left} ${Math.max(...ys) + margin - top}`;
}

/** @type {(place: Place, isChosen: boolean, press: (event: Event) => void) => Child} */
const light = ([x, y], isChosen, press) =>
  shape(
    "g",
    { class: isChosen ? "place chosen" : "place", "data-key": `${x} ${y}`, transform: `translate(${x} ${y})`, onclick: press },
    shape("use", { href: "#hex" }),
    !isChosen && shape("circle", { r: 26 }),
  );
