// Nested plain data. A key may be any name that a pack or a scenario has, even "constructor".

/** @import { Kept, Path, Table } from "./types.js" */

/** @type {(value: unknown) => value is Table} */
export const isTable = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @type {(table: Table) => boolean} */
export const isEmpty = (table) => Object.keys(table).length === 0;

/** @type {(table: string) => Path} */
export const pathOf = (table) => (table ? table.split(".") : []);

/** @type {(table: unknown, path: Path) => any} */
export const valueAt = (table, path) =>
  path.reduce((found, key) => (isTable(found) && Object.hasOwn(found, key) ? found[key] : undefined), table);

/**
 * No value takes the key away.
 * @type {(table: Table, path: Path, value: unknown) => void}
 */
export function put(table, [key, ...rest], value) {
  if (rest.length) {
    if (!isTable(valueAt(table, [key]))) put(table, [key], {});
    put(table[key], rest, value);
  } else if (value === undefined) delete table[key];
  else Object.defineProperty(table, key, { value, enumerable: true, writable: true, configurable: true });
}

/** @type {(table: Table, more: Table) => void} */
export function merge(table, more) {
  for (const [key, value] of Object.entries(more)) {
    if (isTable(value) && isTable(valueAt(table, [key]))) merge(table[key], value);
    else put(table, [key], structuredClone(value));
  }
}

/** @type {(table: Table, part: Table) => boolean} */
export const includes = (table, part) => Object.entries(part).every(([key, value]) => same(valueAt(table, [key]), value));

/** @type {(one: unknown, other: unknown) => boolean} */
export function same(one, other) {
  if (isTable(one) && isTable(other)) return Object.keys(one).length === Object.keys(other).length && includes(one, other);
  if (Array.isArray(one) && Array.isArray(other)) return one.length === other.length && one.every((item, index) => same(item, other[index]));
  return one === other;
}

/** @type {(one: Path, other: Path) => boolean} */
export const overlap = (one, other) => one.every((key, index) => key === (other[index] ?? key));

/**
 * Each value of `wanted` that `found` does not have.
 * @type {(wanted: Table, found: unknown) => Kept[]}
 */
export const missing = (wanted, found) =>
  Object.entries(wanted).flatMap(([key, value]) => {
    const there = valueAt(found, [key]);
    if (same(value, there)) return [];
    if (!isTable(value) || isEmpty(value)) return [{ path: [key], value }];
    return missing(value, there).map((part) => ({ ...part, path: [key, ...part.path] }));
  });
