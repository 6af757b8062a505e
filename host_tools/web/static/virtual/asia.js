// The felt of Asia Poker: the dealer at the straight edge, and the seats around the curve.

import { layCloth } from "./cloth.js";
import { html, onChange, part } from "./draw.js";
import { drawPanel } from "./markers.js";
import { drawCard } from "./pieces.js";

const ALONG_THE_FRONT = 2;
const HANDS = [["High", 0, 4], ["Medium", 4, 6], ["Low", 6, 7]];
const TRAY = ["purple", "black", "black", "green", "green", "red", "red", "red", "blue", "blue"];

export function drawAsia(felt, plan, lamps, sensors) {
  const { middle, places } = layCloth(felt, plan.spots, ALONG_THE_FRONT);
  const badge = (parent, signal, bit) =>
    lamps.named(parent, lamps.where({ signal, bit })[0], "signal", signal.toUpperCase());
  const tray = html(middle, "div", { class: "tray" });
  for (const colour of TRAY) part(tray, `token ${colour}`);
  const dealer = html(middle, "div", { class: "dealer" });
  part(dealer, "spot-number", "DEALER");
  const seats = [drawHands(dealer, 0)];
  badge(dealer, "start", 0);
  drawOdds(middle, plan, lamps);
  places.forEach((place, index) => {
    const seat = index + 1;
    const row = html(place, "div", { class: "bets" });
    badge(row, "start", seat);
    sensors.drawSpot(row, seat);
    badge(row, "turn", seat);
    seats.push(drawHands(place, seat));
  });
  sensors.takeKeys(plan.wagers.length);
  return (_, { deal }) => seats.forEach((show, seat) => show(deal[seat] ?? {}));
}

/** Returns what lays a seat's cards, with each hand's class and fate, and each wager's result. */
function drawHands(parent, seat) {
  const holder = html(parent, "div", { class: "dealt", "data-hand": seat });
  return onChange(({ cards = [], classes = [], verdicts = [], results = [] }) => {
    holder.replaceChildren();
    HANDS.forEach(([name, first, end], index) => {
      const hand = html(holder, "div", { class: "hand" });
      const place = html(hand, "div", { class: `holder ${name.toLowerCase()}` });
      for (const card of cards.slice(first, end)) drawCard(place, card);
      part(hand, "class", classes[index] ?? name);
      if (verdicts[index]) part(hand, `verdict ${verdicts[index] === "won" ? "won" : ""}`, verdicts[index]);
    });
    for (const { text, won } of results) html(holder, "p", { class: won ? "result won" : "result" }, text);
  });
}

function drawOdds(parent, plan, lamps) {
  const [main, bonus] = plan.wagers;
  const even = main.pays.at(-1);
  html(parent, "h2", { class: "title game" }, plan.title.toUpperCase());
  html(parent, "p", { class: "odds" }, `${even.words}: ${even.odds} · Bet ${main.limits}`);
  if (bonus) drawPanel(parent, lamps, bonus);
}
