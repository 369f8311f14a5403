// Without this script every season shows, one below another.

const stepper = document.getElementById("stepper");
const [earlier, slider, later] = stepper.children;
const steps = [...document.querySelectorAll(".step")];

function show(index) {
  slider.value = index;
  steps.forEach((step, other) => (step.hidden = other !== slider.valueAsNumber));
  slider.setAttribute("aria-valuetext", steps[slider.value].querySelector("h2").textContent);
}

earlier.onclick = () => show(slider.valueAsNumber - 1);
later.onclick = () => show(slider.valueAsNumber + 1);
slider.oninput = () => show(slider.value);
steps.forEach((step) => (step.querySelector("img").loading = "eager"));
stepper.hidden = false;
show(slider.max);
