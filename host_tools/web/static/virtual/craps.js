// The felt of craps and crapless: the points, the wagers' panels, and the spots around them.

import { layCloth } from "./cloth.js";
import { html, onChange, part, svg } from "./draw.js";
import { drawPanel } from "./markers.js";
import { layDice } from "./pieces.js";
import { wagerOf } from "./sensors.js";

const ALONG_THE_FRONT = 8;
const MOST_AT_ONCE = 2;
const POINT_NAMES = { 6: "SIX", 9: "NINE" };

export function drawCraps(felt, plan, lamps, sensors) {
  const { middle, places } = layCloth(felt, plan.spots, ALONG_THE_FRONT);
  const takesTurns = plan.wagers.length > MOST_AT_ONCE;
  const dice = drawPuck(html(middle, "div", { class: "puck" }), lamps);
  const tabs = takesTurns ? drawTabs(middle, plan.wagers, (wager) => showOnly(wager)) : [];
  const panels = plan.wagers.map((wager) => drawPanel(middle, lamps, wager));
  places.forEach((place, index) => sensors.drawSpot(place, index + 1));
  sensors.takeKeys(takesTurns ? 1 : plan.wagers.length);

  function showOnly(shown) {
    panels.forEach((panel, index) => (panel.hidden = index !== shown));
    tabs.forEach((tab, index) => tab.setAttribute("aria-pressed", index === shown));
    sensors.showOnly(plan.wagers[shown]);
  }
  if (takesTurns) showOnly(0);

  const showDice = onChange((faces) => {
    layDice(dice, faces, 42);
    dice.setAttribute("aria-label", faces.length ? `Last roll ${faces.join("-")}` : "No roll yet");
  });
  showDice([]);
  return ({ display }, { wagers }) => {
    // The home screen's top line starts with the last roll, if there has been one.
    const headline = /^(?:([1-6])-([1-6]) )?(?:POINT|COME-OUT)/.exec(display[0]);
    if (headline) showDice(headline.slice(1).filter(Boolean).map(Number));
    tabs.forEach((tab, index) => {
      const count = wagers.filter(([slot]) => wagerOf(slot) === index).length;
      tab.lastChild.textContent = count ? `${count} up` : "";
    });
  };
}

/** Returns where the dice lie. */
function drawPuck(row, lamps) {
  const [off, ...points] = lamps.where({ signal: "puck" });
  lamps.named(row, off, "off", "OFF");
  for (const lamp of points) {
    const name = points.length <= 6 && POINT_NAMES[lamp.label];
    part(lamps.named(row, lamp, name ? "point spelt" : "point", name || lamp.label), "on", "ON");
  }
  return svg(row, "svg", { id: "last-roll", role: "img", viewBox: "-58 -32 116 64" });
}

function drawTabs(parent, wagers, choose) {
  const row = html(parent, "div", { class: "tabs", role: "group", "aria-label": "The wager on show" });
  return wagers.map((wager, index) => {
    const tab = html(row, "button", { type: "button", "data-wager": wager.name });
    part(tab, "name", wager.title);
    part(tab, "count");
    tab.addEventListener("click", () => choose(index));
    return tab;
  });
}
