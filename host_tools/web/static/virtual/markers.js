// A wager's panel in the middle of the felt: its name, its shared markers and its odds.

import { at, box, label, svg } from "./draw.js";
import { drawDie } from "./pieces.js";

const PAIR = /^([1-6])-([1-6])$/;

/** How tall a wager's panel would like to be, against the others. */
export function panelWeight(lamps, wager) {
  return lamps.where({ wager: wager.name, spot: null }).some(isPair) ? 1.3 : 1;
}

/** Draws about the origin of `parent`. */
export function drawPanel(parent, lamps, wager, width, height) {
  const size = Math.min(1, Math.max(0.62, width / 700));
  const top = -height / 2;
  const [head, foot] = [38 * size, 42 * size];
  box(parent, width, height, 14 * size, "panel-ground");
  const title = top + head * 0.58;
  label(parent, wager.title.toUpperCase(), 0, title, 25 * size, "title");
  label(parent, wager.limits, width / 2 - 14, title, 13 * Math.max(size, 0.8), "quiet end");
  label(parent, wager.paytable ?? "", 14 - width / 2, title, 13 * Math.max(size, 0.8), "quiet start");
  const markers = at(parent, 0, (head - foot) / 2);
  const shared = lamps.where({ wager: wager.name, spot: null });
  drawMarkers(markers, lamps, shared, width - 24, height - head - foot);
  drawOdds(at(parent, 0, height / 2 - foot / 2), wager, width, foot, size);
}

function isPair(lamp) {
  return PAIR.test(lamp.label);
}

function facesOf(lamp) {
  return lamp.label.split("-").map(Number);
}

/** One column for each marker, with the pairs of dice that add up to it underneath. */
function columnsOf(shared) {
  const columns = shared.filter((lamp) => !isPair(lamp)).map((lamp) => ({ lamp, pairs: [] }));
  for (const pair of shared.filter(isPair)) {
    const [first, second] = facesOf(pair);
    const column = columns.find(({ lamp }) => lamp?.label === String(first + second));
    if (column) column.pairs.push(pair);
    else columns.push({ lamp: null, pairs: [pair] });
  }
  return columns;
}

function drawMarkers(parent, lamps, shared, width, height) {
  const columns = columnsOf(shared);
  const hasPairs = shared.some(isPair);
  const cells = ({ pairs }) => (pairs.length ? pairs.length + 0.25 : 1);
  const cell = width / columns.reduce((sum, column) => sum + cells(column), 0);
  const radius = hasPairs ? height * 0.25 : Math.min(height * 0.4, cell * 0.42);
  const die = Math.min(cell * 0.42, height * 0.24);
  let left = -width / 2;
  for (const column of columns) {
    const x = left + (cells(column) * cell) / 2;
    if (hasPairs && column !== columns[0]) {
      svg(parent, "path", { d: `M${left} ${-height * 0.42}v${height * 0.84}`, class: "rule" });
    }
    left += cells(column) * cell;
    if (column.lamp) {
      const marker = lamps.place(parent, column.lamp, x, hasPairs ? -height * 0.2 : 0);
      svg(marker, "circle", { r: radius, class: "lens" });
      label(marker, column.lamp.label, 0, 1, radius * 1.2, "figure");
    }
    column.pairs.forEach((pair, index) => {
      const across = (index - (column.pairs.length - 1) / 2) * cell;
      const marker = lamps.place(parent, pair, x + across, height * 0.28);
      facesOf(pair).forEach((face, side) => {
        drawDie(at(marker, (side - 0.5) * (die + 1), 0), face, die);
      });
    });
  }
}

function drawOdds(parent, wager, width, height, size) {
  const pays = [...wager.pays].reverse();
  const cell = (width - 24) / pays.length;
  const fitting = (field, most) =>
    Math.min(most, ...pays.map((pay) => (cell * 2) / pay[field].length));
  svg(parent, "path", { d: `M${-width / 2} ${-height / 2}h${width}`, class: "rule" });
  pays.forEach(({ words, odds }, index) => {
    const x = (index - (pays.length - 1) / 2) * cell;
    label(parent, words, x, -height * 0.22, fitting("words", 13 * Math.max(size, 0.75)), "quiet");
    label(parent, odds, x, height * 0.19, fitting("odds", 17 * Math.max(size, 0.7)), "odds");
  });
}
