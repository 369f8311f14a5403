// Lays out the menu that came with the report, and turns what is picked into an order file.

const menu = JSON.parse(document.getElementById("menu").textContent);
const form = document.getElementById("builder");
const part = (name) => form.querySelector(`.${name}`);
let card;

function panel(spec, title, ...parts) {
  const heading = spec.folded ? el("summary", {}, title) : el("h3", {}, title);
  return el(spec.folded ? "details" : "section", { className: "panel" }, heading, hint(spec.hint), ...parts);
}

function sectionOf(spec) {
  const element = el("div");
  const entries = [];
  const list = el("div");
  const leading = () => entries.filter((entry) => !entry.instead);
  const most = () => spec.add.most[card] ?? spec.add.most;

  function add(instead) {
    const entry = { instead, ...controlsOf(spec.fields, leading().length > Number(instead)) };
    entry.base = instead ? spec.instead.base : spec.base;
    entry.remove = spec.add && button(say("remove"), () => {
      entries.splice(entries.indexOf(entry), 1);
      entry.element.remove();
      changed(element);
      adders[0].focus();
    });
    entry.element = panel(spec, instead ? spec.instead.title : spec.title, ...entry.elements, entry.remove);
    entries.push(entry);
    list.append(entry.element);
    return entry;
  }

  const adders = [spec.add, spec.instead].filter(Boolean).map((adder) =>
    button(adder.label, () => {
      const entry = add(adder === spec.instead);
      changed(element);
      entry.element.querySelector("input, button").focus();
    }),
  );
  element.append(list, el("div", { className: "chips" }, ...adders));
  if (!spec.add) add(false);

  // An entry and its fallbacks never both happen, so they may name the same units.
  function drafts() {
    if ((element.hidden = spec.cards?.includes(card) === false)) return [];
    if (!entries.length && spec.add.least) add(false);
    let [earlier, chain] = [new Map(), new Map()];
    const found = entries.map((entry, index) => {
      if (!entry.instead) {
        chain.forEach((amount, pool) => earlier.set(pool, amount + (earlier.get(pool) ?? 0)));
        chain = new Map();
      }
      const draft = { table: Object.create(null), lacking: [], taken: { earlier, here: new Map() } };
      entry.write(draft);
      draft.taken.here.forEach((amount, pool) => chain.set(pool, Math.max(amount, chain.get(pool) ?? 0)));
      const title = spec.add ? say("entry", { title: spec.title, number: index + 1 }) : spec.title;
      const given = Object.keys(draft.table).length > 0;
      return { lacking: draft.lacking.slice(0, 1).map((what) => say("lacking", { title, what })), table: given && { ...entry.base, ...draft.table } };
    });
    if (spec.add) adders[0].hidden = leading().length >= most();
    return found;
  }
  return { spec, element, drafts };
}

function refresh() {
  const top = { ...menu.heading, ...(card && { card }) };
  const [lines, lacking] = [[], card ? [] : [say("pickCard")]];
  for (const { spec, drafts } of sections) {
    for (const draft of drafts()) {
      lacking.push(...draft.lacking);
      if (!draft.table) continue;
      if (!spec.table) Object.assign(top, draft.table);
      else lines.push("", spec.add || spec.base ? `[[${spec.table}]]` : `[${spec.table}]`, ...tomlLines(draft.table));
    }
  }
  part("file").textContent = [menu.markers[0], ...tomlLines(top), ...lines, menu.markers[1], ""].join("\n");
  part("status").textContent = lacking.length ? lacking.reduce((first, second) => say("sentences", { first, second })) : say("ready");
  part("status").classList.toggle("ready", !lacking.length);
  part("send").querySelectorAll("button").forEach((sender) => (sender.disabled = lacking.length > 0));
}

async function copy() {
  try {
    await navigator.clipboard.writeText(part("file").textContent);
    part("status").textContent = say("copied");
  } catch {
    getSelection().selectAllChildren(part("file"));
    part("status").textContent = say("selected");
  }
}

function download() {
  const href = URL.createObjectURL(new Blob([part("file").textContent], { type: "application/toml" }));
  el("a", { href, download: menu.file }).click();
}

// RFC 6068 asks for CRLF. If a mail program cuts a long link short, the last marker is missed.
function mail() {
  const [subject, body] = [menu.mail.subject, part("file").textContent.replaceAll("\n", "\r\n")].map(encodeURIComponent);
  const link = el("a", { href: `mailto:${encodeURIComponent(menu.mail.to).replace("%40", "@")}?subject=${subject}&body=${body}` });
  form.appendChild(link).click();
  link.remove();
}

const sections = menu.sections.map(sectionOf);
for (const option of menu.cards) {
  const radio = el("input", { type: "radio", name: "card", oninput: () => (card = option.value) });
  const bonus = option.bonus && el("em", {}, say("supremacy", { bonus: option.bonus }));
  part("hand").append(el("label", {}, radio, el("span", {}, el("b", {}, option.label), el("small", {}, option.note), bonus)));
}
part("sections").append(...sections.map((section) => section.element));
part("send").append(button(say("mail"), mail), button(say("copy"), copy), button(say("download"), download));
form.addEventListener("input", refresh);
form.hidden = false;
refresh();
