"use strict";
const all = (selector) => [...document.querySelectorAll(selector)];
const [controls, cut, picture] = ["controls", "cut", "picture"].map((id) => document.getElementById(id));
const svg = picture.querySelector("svg");
const numbers = (text) => text.split(" ").filter(Boolean).map(Number);
const [boxes, genes, articles] = ["[name=network]", ".gene", "#evidence article"].map(all);
const pairs = all(".edges line").map((line) => {
  const edges = line.dataset.edges.split(";").map(numbers);
  return { line, ends: numbers(line.dataset.ends), edges: edges.map(([network, weight, strength]) => ({ network, weight, strength })) };
});
const total = (edges) => edges.reduce((sum, edge) => sum + edge.strength, 0);
// The slider moves through the pairs' own weights, so that each step cuts about as many.
const steps = pairs.map((pair) => total(pair.edges)).sort((a, b) => a - b);
// The clicked gene, or the genes of the clicked term, and the row that stands for it.
let chosen = { genes: [] };

function draw() {
  const least = cut.value > 0 ? (steps[Math.floor((cut.value / 100) * (steps.length - 1))] ?? 0) : 0;
  const lit = new Set(chosen.genes);
  const isChosen = (end) => chosen.genes.includes(end);
  let shown = 0;
  for (const pair of pairs) {
    const edges = pair.edges.filter((edge) => boxes[edge.network].checked);
    const isOn = edges.length > 0 && total(edges) >= least;
    const isLit = isOn && (chosen.gene === undefined ? pair.ends.every(isChosen) : pair.ends.some(isChosen));
    pair.line.setAttribute("class", !isOn ? "off" : isLit ? "chosen" : chosen.genes.length > 0 ? "dim" : "");
    if (isOn) pair.line.setAttribute("stroke", boxes[edges[0].network].dataset.colour);
    if (isLit) pair.ends.forEach((end) => lit.add(end));
    shown += isOn;
  }
  genes.forEach((gene, at) => {
    gene.classList.toggle("chosen", isChosen(at));
    gene.classList.toggle("dim", lit.size > 0 && !lit.has(at));
    articles[at].hidden = at !== chosen.gene;
  });
  for (const row of all("aside tr[data-gene], aside tr[data-genes]")) {
    row.classList.toggle("chosen", row === chosen.row || Number(row.dataset.gene) === chosen.gene);
  }
  document.getElementById("hint").hidden = chosen.gene !== undefined;
  document.getElementById("shown").value =
    `${shown} of ${pairs.length} pairs` + (least > 0 ? `, of combined weight ${least.toPrecision(2)} or more` : "");
}

function choose(target) {
  const row = target.closest("[data-gene], [data-genes]");
  const gene = row?.dataset.gene === undefined ? undefined : Number(row.dataset.gene);
  chosen = { row, gene, genes: numbers(row?.dataset.gene ?? row?.dataset.genes ?? "") };
  draw();
}

// A line says which networks it stands for, with the weights that their files give.
function describe({ target }) {
  const pair = pairs.find((pair) => pair.line === target);
  if (!pair || target.firstChild) return;
  const parts = pair.edges.map((edge) => `${boxes[edge.network].parentNode.querySelector("span").textContent}: ${edge.weight}`);
  const title = target.appendChild(document.createElementNS(svg.namespaceURI, "title"));
  title.textContent = [pair.ends.map((end) => genes[end].textContent).join(" – "), ...parts].join("\n");
}

const view = svg.viewBox.baseVal;
const pointOf = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
let grip = null;

function fit() {
  // A small subnetwork is centred, not blown up.
  const [, , width, height] = numbers(picture.dataset.view);
  const [wide, high] = [Math.max(width, svg.clientWidth / 1.4), Math.max(height, svg.clientHeight / 1.4)];
  Object.assign(view, { x: (width - wide) / 2, y: (height - high) / 2, width: wide, height: high });
}

svg.addEventListener("wheel", (event) => {
  event.preventDefault();
  const [{ x, y }, factor] = [pointOf(event), event.deltaY > 0 ? 1.1 : 1 / 1.1];
  Object.assign(view, { x: x + (view.x - x) * factor, y: y + (view.y - y) * factor, width: view.width * factor, height: view.height * factor });
});
svg.addEventListener("pointerdown", (event) => (grip = { point: pointOf(event), start: event, hasMoved: false }));
svg.addEventListener("pointermove", (event) => {
  if (!grip || event.buttons !== 1) return;
  grip.hasMoved ||= Math.hypot(event.clientX - grip.start.clientX, event.clientY - grip.start.clientY) > 4;
  const { x, y } = pointOf(event);
  if (grip.hasMoved) Object.assign(view, { x: view.x + grip.point.x - x, y: view.y + grip.point.y - y });
});
svg.addEventListener("click", (event) => grip?.hasMoved || choose(event.target));
svg.addEventListener("pointerover", describe);
all("#candidates, #enrichment").forEach((section) => section.addEventListener("click", (event) => choose(event.target)));
document.addEventListener("keydown", (event) => event.key === "Escape" && choose(document.body));
document.getElementById("fit").addEventListener("click", fit);
controls.addEventListener("input", draw);
fit();
draw();
