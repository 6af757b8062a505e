// Deals the sign's sections out over panels that fit the screen, and turns the pages.

import { byId, element, setText } from "./dom.js";
import "./refresh.js";

const TURN_MS = 8000;
const SMALLEST_PX = 12;
const ZOOMS = [1.6, 1.4, 1.2, 1.1, 1];
const live = byId("live");
let stage, sections, panels, perPage;
let page = 0;

const overflows = (panel) => panel.scrollHeight > panel.clientHeight || panel.scrollWidth > panel.clientWidth;

function panelsOf(section) {
  const whole = stage.appendChild(section.cloneNode(true));
  whole.hidden = !overflows(whole);
  if (whole.hidden) return [whole];
  whole.remove();
  return partsOf(section);
}

// Each part repeats the section's header, and takes the lines of its lists until it is full.
function partsOf(section) {
  const [header, ...lists] = section.children;
  const made = [];
  const addPanel = () => {
    made.at(-1)?.setAttribute("hidden", "");
    made.push(stage.appendChild(section.cloneNode()));
    made.at(-1).append(header.cloneNode(true), element("p", "more", `Continues in part ${made.length + 1} ▸`));
    if (made.length > 1) made.at(-1).querySelector(".part").textContent = `part ${made.length}`;
  };
  const addList = (list) => made.at(-1).insertBefore(list.cloneNode(), made.at(-1).lastChild);
  addPanel();
  for (const list of lists) {
    let part = addList(list);
    for (const original of list.children) {
      const line = part.appendChild(original.cloneNode(true));
      if (overflows(made.at(-1)) && line !== made.at(-1).children[1].firstChild) {
        line.remove();
        if (!part.firstChild) part.remove();
        addPanel();
        part = addList(list);
        part.append(line);
      }
      shrink(made.at(-1));
    }
  }
  made.at(-1).lastChild.remove();
  made.at(-1).hidden = true;
  return made;
}

// Only a line that is too long for a panel of its own needs this.
function shrink(panel) {
  for (let size = parseFloat(getComputedStyle(panel).fontSize); overflows(panel) && size > SMALLEST_PX; ) {
    panel.style.fontSize = `${--size}px`;
  }
}

function layOut() {
  perPage = Number(getComputedStyle(stage).getPropertyValue("--panels"));
  stage.replaceChildren();
  stage.classList.remove("dealt");
  stage.style.removeProperty("--zoom");
  panels = sections.flatMap(panelsOf);
  stage.classList.add("dealt");
  const rolls = [...live.querySelectorAll("#rolls li")];
  for (const roll of rolls) roll.hidden = false;
  for (const roll of rolls.reverse()) roll.hidden = roll.parentNode.scrollWidth > roll.parentNode.clientWidth;
  show();
}

function show() {
  const pages = Math.max(1, Math.ceil(panels.length / perPage));
  page %= pages;
  panels.forEach((panel, index) => (panel.hidden = Math.floor(index / perPage) !== page));
  setText(byId("page"), pages > 1 ? `Page ${page + 1} of ${pages}` : "");
  for (const zoom of ZOOMS) {
    stage.style.setProperty("--zoom", zoom);
    if (!panels.some(overflows)) break;
  }
}

const resizes = new ResizeObserver(layOut);

function takeSections() {
  resizes.disconnect();
  stage = live.querySelector(".wagers");
  sections = [...stage.children];
  layOut();
  resizes.observe(stage);
}

takeSections();
live.addEventListener("renewed", takeSections);
setInterval(() => {
  page += 1;
  show();
}, TURN_MS);
