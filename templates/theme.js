// Keeps the reader's choice of light or dark from page to page. The box itself needs no script:
// when it is ticked, the style sheet takes the opposite of the system's theme.
{
  const box = /** @type {HTMLInputElement} */ (document.getElementById("theme"));
  const system = matchMedia("(prefers-color-scheme: dark)");

  /** @type {string | null} */
  let chosen = null;

  const recall = () => {
    try {
      chosen = localStorage.getItem("pbem-theme");
    } catch {
      // Where storage is blocked, the choice lasts for this page.
    }
    box.checked = chosen === (system.matches ? "light" : "dark");
  };

  box.addEventListener("change", () => {
    chosen = box.checked === system.matches ? "light" : "dark";
    try {
      localStorage.setItem("pbem-theme", chosen);
    } catch {
      // As above.
    }
  });
  system.addEventListener("change", recall);
  addEventListener("pageshow", recall); // Back may bring a page out of the cache, as it was left
  recall();
}
