// Presses the builder's controls at random, and notes after each press what is lit and what the file is.
(rolls) => {
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const isLacking = () => Boolean(document.querySelector("#builder .status.lacking"));

  function reading(control) {
    const own = (selector) => all(selector, control).filter((it) => it.closest("[data-path]") === control);
    const pressed = own("[aria-pressed=true][data-value]").sort((a, b) => (a.dataset.place ?? 0) - (b.dataset.place ?? 0));
    return {
      kind: control.className,
      path: JSON.parse(control.dataset.path),
      lit: [...pressed.map((it) => it.dataset.value), ...own("select").map((it) => it.value)].filter(Boolean).map((it) => JSON.parse(it)),
      onMap: own(".picker").length ? own(".target.lit").map((it) => it.dataset.key) : null,
      typed: own("input, textarea")[0]?.value.trim() ?? "",
    };
  }

  const snapshot = () => ({
    file: document.querySelector("#builder .file").textContent,
    panels: all("#builder .sections .panel[data-table]").map((panel) => ({
      table: panel.dataset.table,
      entry: panel.dataset.key,
      isListed: Boolean(panel.closest(".chain")),
      isFallback: panel.matches(".instead"),
      controls: all("[data-path]", panel).map(reading),
    })),
  });

  // Cards, and what starts afresh, would otherwise be pressed so often that no order got far.
  function weight(it) {
    if (it.closest(".hand")) return /^[123]/.test(it.textContent) ? 0.3 : 0.1;
    if (it.closest(".result, header, [data-table=standing]")) return 0.15;
    return it.matches(".target, input, .add") ? 0.4 : it.closest(".chain") ? 2 : 1;
  }

  // As a player does, it lets the status lead it to what is half said.
  function unfinished() {
    document.querySelector("#builder .status").click();
    return document.activeElement.closest(".panel");
  }

  function press([chance, pick, text], within) {
    const controls = all("button, summary, select, input, textarea, .target", within).filter(
      (it) => it.checkVisibility() && !it.disabled && !it.closest(".bar") && !/^(Type or|Resign)/.test(it.textContent),
    );
    let left = chance * controls.reduce((sum, it) => sum + weight(it), 0);
    const it = controls.find((each) => (left -= weight(each)) <= 0);
    if (it.matches("select")) it.selectedIndex = Math.floor(pick * it.length);
    else if (it.matches("input, textarea")) it.value = it.matches("input") ? Math.floor(pick * 5) : text;
    const event = it.matches("select") ? "change" : it.matches("input, textarea") ? "input" : "click";
    it.dispatchEvent(new MouseEvent(event, { bubbles: true, cancelable: true }));
    return snapshot();
  }

  const [seen, half] = [[snapshot()], rolls.length / 2];
  for (const roll of rolls.slice(0, half)) seen.push(press(roll, document.getElementById("builder")));
  for (const roll of rolls.slice(half)) if (isLacking()) seen.push(press(roll, unfinished()));
  return seen;
}
