// Writes orders as TOML.

/** @import { Path, Table } from "./types.js" */
import { menu } from "./menu.js";
import { isEmpty, isTable } from "./tables.js";

/** @param {string} text */
function tomlString(text) {
  const whole = text.replace(/\p{Surrogate}/gu, "\ufffd");
  return JSON.stringify(whole).replace(/[\x7f\x85\u2028\u2029]/g, " ");
}

/** @type {(key: string) => string} */
const tomlKey = (key) => (/^[\w-]+$/.test(key) ? key : tomlString(key));

/** @type {(value: unknown) => string} */
function tomlValue(value) {
  if (Array.isArray(value)) return `[${value.map(tomlValue).join(", ")}]`;
  if (isTable(value)) return `{ ${Object.entries(value).map(([key, item]) => tomlLine([key], item)).join(", ")} }`;
  return typeof value === "string" ? tomlString(value) : String(value);
}

/** @type {(path: Path, value: unknown) => string} */
export const tomlLine = (path, value) => `${path.map(tomlKey).join(".")} = ${tomlValue(value)}`;

/**
 * An inner table gets a line to each key: from.HA = { footman = 2 }
 * @type {(table: Table) => string[]}
 */
const tomlLines = (table) =>
  Object.entries(table).flatMap(([key, value]) =>
    isTable(value) && !isEmpty(value) ? Object.entries(value).map(([inner, item]) => tomlLine([key, inner], item)) : [tomlLine([key], value)],
  );

/** @type {(value: unknown) => boolean} */
const isHeaded = (value) => isTable(value) || (Array.isArray(value) && isTable(value[0]));

/**
 * Within a table, only what has a section of its own gets a heading.
 * @type {(table: Table, path: Path) => string[]}
 */
function headedLines(table, path) {
  const hasSection = (/** @type {string} */ key) => !path.length || menu.sections.some((section) => section.table === [...path, key].join("."));
  const headed = Object.keys(table).filter((key) => isHeaded(table[key]) && hasSection(key));
  const inner = headed.flatMap((key) => {
    const name = [...path, key].map(tomlKey).join(".");
    return [table[key]].flat().flatMap((entry) => ["", isTable(table[key]) ? `[${name}]` : `[[${name}]]`, ...headedLines(entry, [...path, key])]);
  });
  return [...tomlLines(Object.fromEntries(Object.entries(table).filter(([key]) => !headed.includes(key)))), ...inner];
}

/** @type {(orders: Table) => string} */
export const toml = (orders) => headedLines(orders, []).join("\n");
