// Writes plain data as TOML.

function tomlString(text) {
  const whole = text.replace(/\p{Surrogate}/gu, "\ufffd");
  return JSON.stringify(whole).replace(/[\x7f\x85\u2028\u2029]/g, " ");
}

function tomlKey(key) {
  return /^[\w-]+$/.test(key) ? key : tomlString(key);
}

function isTable(value) {
  return typeof value === "object" && !Array.isArray(value);
}

function tomlValue(value) {
  if (Array.isArray(value)) return `[${value.map(tomlValue).join(", ")}]`;
  if (isTable(value)) return `{ ${tomlLines(value, false).join(", ")} }`;
  return typeof value === "string" ? tomlString(value) : String(value);
}

// With `dotted`, an inner table gets a line to each key: from.HA = { footman = 2 }
function tomlLines(table, dotted = true) {
  return Object.entries(table).flatMap(([key, value]) =>
    dotted && isTable(value)
      ? tomlLines(value, false).map((line) => `${tomlKey(key)}.${line}`)
      : [`${tomlKey(key)} = ${tomlValue(value)}`],
  );
}

function put(table, path, value) {
  if (!path.length) return Object.assign(table, value);
  for (const key of path.slice(0, -1)) table = table[key] ??= Object.create(null);
  table[path.at(-1)] = value;
}
