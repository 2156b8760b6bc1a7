"use strict";
const zoom = document.getElementById("zoom");
const [large, caption] = zoom.children;
let pictures = [];
let shown = 0;
let position = "";

// A whole number of screen pixels to each of the console's keeps them all the same size.
function show(index) {
  shown = (index + pictures.length) % pictures.length;
  const { src, alt, naturalWidth, naturalHeight } = pictures[shown];
  const fit = Math.min((innerWidth - 40) / naturalWidth, (innerHeight - 80) / naturalHeight);
  large.src = src;
  large.alt = alt;
  large.style.width = `${naturalWidth * Math.max(1, Math.floor(fit))}px`;
  caption.textContent = `${alt}${position} | click or arrow keys: next picture | Esc: close`;
}

for (const picture of document.querySelectorAll(".pictures img")) {
  picture.onclick = () => {
    pictures = [...picture.closest(".pictures").querySelectorAll("img")];
    position = "";
    show(pictures.indexOf(picture));
    zoom.showModal();
  };
  picture.onkeydown = (event) => event.key === "Enter" && picture.click();
}

large.onmousemove = (event) => {
  const scale = large.naturalWidth / large.clientWidth;
  position = ` at ${Math.floor(event.offsetX * scale)},${Math.floor(event.offsetY * scale)}`;
  show(shown);
};
zoom.onclick = (event) => (event.target === large ? show(shown + 1) : zoom.close());
zoom.onkeydown = (event) => show(shown + ({ ArrowRight: 1, ArrowLeft: -1 }[event.key] ?? 0));

const causes = [...document.querySelectorAll("details.cause")];
const cells = [...document.querySelectorAll(".card button")];
for (const cell of cells) {
  cell.onclick = () => {
    const chosen = cell.getAttribute("aria-pressed") === "false";
    for (const other of cells) other.setAttribute("aria-pressed", chosen && other === cell);
    for (const cause of causes)
      cause.hidden = chosen && !cause.dataset.cells.split(" ").includes(cell.value);
    if (chosen) causes.find((cause) => !cause.hidden)?.scrollIntoView();
  };
}

document.getElementById("open")?.addEventListener("click", ({ target }) => {
  const opening = target.textContent === "Open all";
  for (const cause of causes) cause.open = opening;
  target.textContent = opening ? "Close all" : "Open all";
});

document.getElementById("filter").oninput = (event) => {
  const wanted = event.target.value.toLowerCase();
  for (const row of document.getElementById("cases").rows)
    row.hidden = !row.textContent.toLowerCase().includes(wanted);
};
