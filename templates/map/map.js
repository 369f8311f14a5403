// A touch screen shows no tooltips, so a tap tells of the area in the caption.
for (const spot of document.querySelectorAll("#map .spot")) {
  spot.addEventListener("click", () => (document.querySelector("#map .told").textContent = spot.textContent));
}

// Paper cannot be unfolded.
addEventListener("beforeprint", () => document.querySelectorAll("details.battle").forEach((battle) => (battle.open = true)));

// An enlarged map opens on the reader's own realm.
document.getElementById("zoom").addEventListener("change", () => {
  document.querySelector("#map .mine")?.scrollIntoView({ block: "nearest", inline: "center" });
});

// On a phone the legend is taller than the map.
document.querySelector("#map details").open = innerWidth > 600;
