// The controls of pbem/reports/builder/controls.py. Each gives its element, and a function that
// writes its value into a draft: { table, lacking, taken }.

let serial = 0;

// A message of pbem/text/builder/script_messages.py, with its slots filled.
function say(name, slots = {}) {
  return menu.says[name].replace(/\{(\w+)\}/g, (whole, slot) => slots[slot] ?? whole);
}

function el(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

function button(text, onclick, label) {
  const element = el("button", { type: "button", onclick }, text);
  if (label) element.setAttribute("aria-label", label);
  return element;
}

function hint(text) {
  return text && el("p", { className: "hint" }, text);
}

function changed(element) {
  element.dispatchEvent(new Event("input", { bubbles: true }));
}

function controlsOf(fields = [], isLater = false) {
  const isShown = (item) => isLater || !item.later;
  const spelt = (option) => (typeof option === "string" ? { label: option, value: option, area: option } : option);
  const controls = fields
    .map((field) => (typeof field === "number" ? menu.parts[field] : field))
    .filter(isShown)
    .map((field) => CONTROLS[field.kind]({ ...field, isLater, options: field.options?.map(spelt).filter(isShown) }));
  return {
    elements: controls.map((control) => control.element),
    write: (draft) => controls.forEach((control) => control.write(draft)),
  };
}

// A standing order is written only if it has changed, and withdrawn if it has been emptied.
function record(field, draft, value) {
  if (JSON.stringify(value) === JSON.stringify(field.now)) return;
  if ((value ??= field.unset) !== undefined) put(draft.table, field.key, value);
}

function pick(field) {
  const name = `pick-${serial++}`;
  const options = [...(field.blank ? [{ label: field.blank }] : []), ...field.options];
  const [more, chips] = [el("div", { className: "more" }), el("div", { className: "chips" })];
  let chosen, inner;
  const choose = (option) => {
    [chosen, inner] = [option, controlsOf(option.fields, field.isLater)];
    more.replaceChildren(...[hint(option.note), ...inner.elements].filter(Boolean));
  };
  const radios = options.map((option) => {
    const radio = el("input", { type: "radio", name, oninput: () => choose(option) });
    if ((radio.checked = option.value === field.now)) choose(option);
    chips.append(el("label", {}, radio, el("span", {}, option.label)));
    return radio;
  });
  const areas = options.map((option) => option.area);
  const map = !field.blank && areas.every(Boolean) && mapPicker(areas, radios);
  return {
    element: el("fieldset", {}, el("legend", {}, field.label), hint(field.hint), map, chips, more),
    write(draft) {
      if (!chosen) return draft.lacking.push(say("pickArea"));
      record(field, draft, chosen.value);
      inner.write(draft);
      if (chosen.needs?.every((key) => !(key in draft.table))) draft.lacking.push(chosen.lacking);
    },
  };
}

function rank(field) {
  const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
  const optionOf = (value) => field.options.find((o) => same(o.value, value)) ?? { label: value, value };
  let ranked = (field.now ?? []).map(optionOf);
  const options = [...new Set([...field.options, ...ranked])];
  const chips = options.map((option) =>
    button(option.label, (event) => {
      const rest = ranked.filter((other) => other !== option);
      ranked = rest.length < ranked.length ? rest : [...rest, option].slice(-(field.most ?? Infinity));
      changed(event.target);
    }),
  );
  const row = el("div", { className: "chips" }, ...chips);
  return {
    element: el("fieldset", {}, el("legend", {}, field.label), row),
    write(draft) {
      chips.forEach((chip, index) => {
        const place = ranked.indexOf(options[index]) + 1;
        chip.setAttribute("aria-pressed", place > 0);
        chip.dataset.place = ranked.length > 1 && place ? place : "";
      });
      if (ranked.length < field.least) draft.lacking.push(say("pickMore", { label: field.label, number: field.least }));
      else record(field, draft, ranked.length ? ranked.map((option) => option.value) : undefined);
    },
  };
}

function number(field) {
  const id = `number-${serial++}`;
  const input = el("input", { id, type: "number", min: 0, max: field.most, placeholder: field.exact ? say("any") : 0 });
  const step = (by) => () => {
    const next = input.value === "" && field.exact ? Math.min(by, 0) : Number(input.value) + by;
    input.value = next < (field.least ?? 0) ? (by > 0 ? field.least : "") : next;
    changed(input);
  };
  const [less, more] = [button("−", step(-1), say("less", { label: field.label })), button("+", step(1), say("more", { label: field.label }))];
  const limit = el("small");
  const row = el("div", { className: "number" }, el("label", { htmlFor: id }, field.label, limit), less, input, more);
  return {
    element: el("div", {}, row, hint(field.hint)),
    write(draft) {
      const most = field.most - (draft.taken.earlier.get(field.pool) ?? 0) - (draft.taken.here.get(field.pool) ?? 0);
      const amount = Math.max(0, Math.min(most, draft.everyone ? most : Math.floor(input.value)));
      if (draft.everyone || (input.value !== "" && Number(input.value) !== amount)) input.value = amount;
      input.disabled = less.disabled = more.disabled = Boolean(draft.everyone);
      if (field.pool) {
        limit.textContent = ` ${say("outOf", { most })}`;
        draft.taken.here.set(field.pool, amount + (draft.taken.here.get(field.pool) ?? 0));
      }
      if (amount || (field.exact && input.value !== "")) put(draft.table, field.key, amount);
    },
  };
}

function text(field) {
  const input = el("textarea", { maxLength: field.most, rows: 4 });
  return {
    element: el("label", { className: "text" }, field.label, input),
    write(draft) {
      if (input.value.trim()) put(draft.table, field.key, input.value.trim());
      else draft.lacking.push(say("writeText"));
    },
  };
}

function group(field) {
  const inner = controlsOf(field.fields, field.isLater);
  const all = field.everyone && el("input", { type: "checkbox" });
  const parts = [hint(field.hint), ...inner.elements, all && el("label", { className: "all" }, all, " ", say("everyone"))];
  return {
    element: field.folded
      ? el("details", {}, el("summary", {}, field.label), ...parts)
      : el("fieldset", { className: "group" }, el("legend", {}, field.label), ...parts),
    write(draft) {
      inner.write({ ...draft, everyone: all?.checked });
      if (all?.checked) put(draft.table, field.everyone.key, field.everyone.value);
    },
  };
}

const CONTROLS = { pick, rank, number, text, group };

// A copy of the report's map, on which a click stands for one of the radio buttons.
function mapPicker(areas, radios) {
  const map = document.querySelector("#map svg").cloneNode(true);
  map.querySelectorAll("defs, .moves").forEach((part) => part.remove());
  map.setAttribute("aria-hidden", true);
  const spots = [...map.querySelectorAll(".spot")];
  const offered = areas.map((code) => spots.find((spot) => spot.dataset.area === code));
  offered.forEach((spot, index) => {
    spot.classList.add("offered");
    spot.onclick = () => radios[index].click();
    radios[index].addEventListener("input", () => spots.forEach((s) => s.classList.toggle("chosen", s === spot)));
  });
  const [xs, ys] = ["x", "y"].map((axis) => offered.map((spot) => spot[axis].baseVal.value));
  const [left, top] = [Math.min(...xs) - 110, Math.min(...ys) - 110];
  const [width, height] = [Math.max(...xs) + 110 - left, Math.max(...ys) + 110 - top];
  map.setAttribute("viewBox", `${left} ${top} ${width} ${height}`);
  map.style.maxWidth = `${width * 0.8}px`;
  return el("div", { className: "picker" }, map);
}
