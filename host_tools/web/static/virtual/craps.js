// The felt of craps and crapless: the points, a panel for each wager, and the spots around them.

import { drawCloth, WIDTH } from "./cloth.js";
import { at, box, label, onChange, svg } from "./draw.js";
import { drawPanel, panelWeight } from "./markers.js";
import { layDice } from "./pieces.js";

const OUTLINE = "M100 30H1100A70 70 0 0 1 1170 100V600A70 70 0 0 1 1100 670H100A70 70 0 0 1 30 600V100A70 70 0 0 1 100 30Z";
const ALONG_THE_FRONT = 8;
const POINT_NAMES = { 6: "SIX", 9: "NINE" };
const MIDDLE = WIDTH / 2;
const GAP = 10;

export function drawCraps(root, plan, lamps, sensors) {
  drawCloth(root, OUTLINE);
  const places = placesOf(plan.spots);
  const width = plan.spots > ALONG_THE_FRONT ? 770 : 1000;
  const left = MIDDLE - width / 2;
  for (const out of [14, 19]) {
    const [x, right, bottom] = [left - out, left + width + out, 514 + out];
    const bend = `a${out + 14} ${out + 14} 0 0 0 ${out + 14}`;
    const d = `M${x} 50V500${bend} ${bottom - 500}H${right - out - 14}${bend} ${500 - bottom}V50`;
    svg(root, "path", { d, class: "border" });
  }
  drawPuck(at(root, left, 92), lamps, width - 124);
  drawPanels(at(root, left, 146), plan.wagers, lamps, width, 368);
  places.forEach(({ x, y, room }, index) => {
    const spot = at(root, x, y);
    label(spot, index + 1, 0, -47, 17, "spot-number");
    const arm = room / 2 - 20;
    svg(spot, "path", { d: `M-14 -47h${-arm}v8M14 -47h${arm}v8`, class: "rule" });
    sensors.drawSpot(at(spot, 0, 8), index + 1, room, plan.wagers.length > 2 ? 98 : 84);
  });

  const dice = at(root, left + width - 56, 92, { role: "img", id: "last-roll" });
  const showDice = onChange((faces) => {
    layDice(dice, faces, 42);
    dice.setAttribute("aria-label", faces.length ? `Last roll ${faces.join("-")}` : "No roll yet");
  });
  showDice([]);
  return ({ display }) => {
    // The home screen's top line starts with the last roll, if there has been one.
    const headline = /^(?:([1-6])-([1-6]) )?(?:POINT|COME-OUT)/.exec(display[0]);
    if (headline) showDice(headline.slice(1).filter(Boolean).map(Number));
  };
}

/** Counterclockwise from the dealer's right: down one end, along the front, and up the other. */
function placesOf(spots) {
  const atAnEnd = Math.ceil(Math.max(spots - ALONG_THE_FRONT, 0) / 2);
  const inFront = spots - 2 * atAnEnd;
  const pitch = Math.min(1088 / inFront, 220);
  const end = (x) =>
    Array.from({ length: atAnEnd }, (_, index) => ({
      x,
      y: 294 + (index - (atAnEnd - 1) / 2) * 120,
      room: 140,
    }));
  const front = Array.from({ length: inFront }, (_, index) => ({
    x: MIDDLE + (index - (inFront - 1) / 2) * pitch,
    y: 604,
    room: pitch - 10,
  }));
  return [...end(116), ...front, ...end(WIDTH - 116).reverse()];
}

function drawPuck(parent, lamps, width) {
  const [off, ...points] = lamps.where({ signal: "puck" });
  const puck = lamps.place(parent, off, 34, 0);
  svg(puck, "circle", { r: 31, class: "lens" });
  label(puck, "OFF", 0, 1, 21, "figure");
  const cell = (width - 78) / points.length;
  points.forEach((lamp, index) => {
    const point = lamps.place(parent, lamp, 78 + (index + 0.5) * cell, 0);
    box(point, cell - 4, 84, 6, "lens");
    const name = cell > 80 ? POINT_NAMES[lamp.label] : undefined;
    label(point, name ?? lamp.label, 0, 2, name ? 27 : Math.min(50, cell * 0.68), "figure");
    label(point, "ON", 0, 31, 12, "figure when-lit");
  });
}

function drawPanels(parent, wagers, lamps, width, height) {
  const columns = wagers.length > 2 ? 2 : 1;
  const rows = [];
  for (let first = 0; first < wagers.length; first += columns) {
    const row = wagers.slice(first, first + columns);
    rows.push({ row, weight: Math.max(...row.map(panelWeight)) });
  }
  const weights = rows.reduce((sum, { weight }) => sum + weight, 0);
  const unit = Math.min((height + GAP) / weights, 190);
  let top = (height + GAP - unit * weights) / 2;
  for (const { row, weight } of rows) {
    const [wide, tall] = [(width + GAP) / row.length - GAP, unit * weight - GAP];
    row.forEach((wager, index) => {
      drawPanel(at(parent, index * (wide + GAP) + wide / 2, top + tall / 2), lamps, wager, wide, tall);
    });
    top += tall + GAP;
  }
}
