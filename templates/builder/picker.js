// The part of the report's map on which some areas can be picked.

import { el, shape } from "./dom.js";

/** @typedef {{ area: string, label: string, badge?: string, isLit: boolean, isDoubtful: boolean, press: (event: Event) => void }} Target */

const HEX = { wide: 74, tall: 84 };

const board = /** @type {SVGElement} */ (document.querySelector("#map .table svg > g"));
board.id = "board";
const spots = new Map(
  [.../** @type {NodeListOf<SVGUseElement>} */ (document.querySelectorAll("#map .spot"))].map((spot) => [
    spot.dataset.area,
    { x: Number(spot.getAttribute("x")), y: Number(spot.getAttribute("y")) },
  ]),
);
const spotOf = (/** @type {Target} */ target) => spots.get(target.area) ?? { x: 0, y: 0 };

/** @param {Target[]} targets */
export function picker(targets) {
  const [xs, ys] = [targets.map((target) => spotOf(target).x), targets.map((target) => spotOf(target).y)];
  const [left, top] = [Math.min(...xs) - HEX.wide, Math.min(...ys) - HEX.tall];
  const [width, height] = [Math.max(...xs) + HEX.wide - left, Math.max(...ys) + HEX.tall - top];
  const others = [...spots].filter(([area]) => !targets.some((target) => target.area === area));
  const map = shape(
    "svg",
    { viewBox: `${left} ${top} ${width} ${height}`, "aria-hidden": "true", style: `max-width: ${width}px; --letters: ${Math.min(34, Math.max(17, width / 26))}px` },
    shape("use", { href: "#board" }),
    shape("g", { class: "veil" }, ...others.map(([, spot]) => shape("use", { href: "#hex", ...spot }))),
    // The lit ones come last, so that no neighbour covers their outline.
    ...[...targets].sort((one, other) => Number(one.isLit) - Number(other.isLit)).map(hexagon),
  );
  return el("div", { class: "picker" }, map);
}

/** @param {Target} target */
function hexagon(target) {
  const { x, y } = spotOf(target);
  const classes = ["target", target.isLit && "lit", target.isDoubtful && "doubtful"].filter(Boolean).join(" ");
  return shape(
    "g",
    { class: classes, "data-key": target.area, transform: `translate(${x} ${y})`, onclick: target.press },
    shape("title", {}, target.label),
    shape("use", { href: "#hex" }),
    shape("text", { y: -44 }, target.area),
    target.badge && shape("text", { class: "badge", y: 58 }, target.badge),
  );
}
