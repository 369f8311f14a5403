// Writes orders as TOML.

/** @import { Path, Table } from "./types.js" */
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

/** @type {(orders: Table) => string} */
export function toml(orders) {
  /** @type {string[][]} */
  const [top, tables] = [[], []];
  for (const [key, value] of Object.entries(orders)) {
    if (isTable(value)) tables.push("", `[${tomlKey(key)}]`, ...tomlLines(value));
    else if (Array.isArray(value) && isTable(value[0])) tables.push(...value.flatMap((entry) => ["", `[[${tomlKey(key)}]]`, ...tomlLines(entry)]));
    else top.push(tomlLine([key], value));
  }
  return [...top, ...tables].join("\n");
}
