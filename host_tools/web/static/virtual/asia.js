// The felt of Asia Poker: the dealer at the straight edge, and the seats around the curve.

import { drawCloth, WIDTH } from "./cloth.js";
import { at, box, label, onChange, svg } from "./draw.js";
import { drawCard } from "./pieces.js";

const OUTLINE = "M60 30H1140A30 30 0 0 1 1170 60V330A360 340 0 0 1 810 670H390A360 340 0 0 1 30 330V60A30 30 0 0 1 60 30Z";
const MIDDLE = WIDTH / 2;
// Counterclockwise from the dealer's far right.
const SEATS = [[160, 172], [202, 408], [472, 556], [728, 556], [998, 408], [1040, 172]];
const HANDS = [["HIGH", 4], ["MEDIUM", 2], ["LOW", 1]];
const CARD_PITCH = 25;
const TRAY = ["purple", "black", "black", "green", "green", "red", "red", "red", "blue", "blue"];

export function drawAsia(root, plan, lamps, sensors) {
  drawCloth(root, OUTLINE);
  drawTray(at(root, MIDDLE, 58));
  drawOdds(at(root, MIDDLE, 212), plan);
  const dealer = at(root, MIDDLE, 138);
  const hands = [drawHands(dealer, 0)];
  drawBadge(dealer, lamps, { signal: "start", bit: 0 }, "START", 140, 0);
  label(dealer, "DEALER", -146, 0, 15, "spot-number");
  const first = Math.floor((SEATS.length - plan.spots) / 2);
  SEATS.slice(first, first + plan.spots).forEach(([x, y], index) => {
    const seat = at(root, x, y);
    const number = index + 1;
    hands.push(drawHands(at(seat, 0, -58), number));
    sensors.drawSpot(at(seat, 0, 20), number, 160, 92);
    label(seat, number, 0, 78, 22, "spot-number");
    drawBadge(seat, lamps, { signal: "start", bit: number }, "START", -46, 77);
    drawBadge(seat, lamps, { signal: "turn", bit: number }, "TURN", 46, 77);
  });
  return (_, dealt) => hands.forEach((show, seat) => show(dealt[seat] ?? []));
}

function drawBadge(parent, lamps, fields, text, x, y) {
  const badge = lamps.place(parent, lamps.where(fields)[0], x, y);
  box(badge, 54, 19, 9.5, "lens");
  label(badge, text, 0, 0.5, 11.5, "figure");
}

/** Draws the three places for a seat's cards, and returns what lays cards in them. */
function drawHands(parent, seat) {
  const places = [];
  let left = -101.5;
  for (const [name, count] of HANDS) {
    const width = count * CARD_PITCH + 6;
    const hand = at(parent, left + width / 2, 0);
    box(hand, width, 46, 5, "panel-ground");
    label(hand, name, 0, -31, 10.5, "quiet");
    for (let card = 0; card < count; card++) places.push(left + 3 + (card + 0.5) * CARD_PITCH);
    left += width + 5;
  }
  const cards = svg(parent, "g", { "data-hand": seat });
  return onChange((dealt) => {
    cards.replaceChildren();
    dealt.forEach((card, index) => drawCard(cards, card, places[index]));
  });
}

function drawTray(parent) {
  box(parent, TRAY.length * 30 + 12, 52, 5, "tray");
  TRAY.forEach((colour, index) => {
    const row = at(parent, (index - (TRAY.length - 1) / 2) * 30, 0, { class: `token ${colour}` });
    box(row, 26, 42, 2, "clay");
    svg(row, "path", { d: "M0 -19v40", class: "rims" });
  });
}

function drawOdds(parent, plan) {
  const [main, bonus] = plan.wagers;
  const even = main.pays.at(-1);
  label(parent, plan.title.toUpperCase(), 0, bonus ? 0 : 70, 44, "title");
  label(parent, `${even.words}: ${even.odds} · Bet ${main.limits}`, 0, bonus ? 35 : 110, 16, "odds");
  if (!bonus) return;
  const rows = Math.ceil(bonus.pays.length / 2);
  const panel = at(parent, 0, 146);
  box(panel, 520, 180, 12, "panel-ground");
  label(panel, `${bonus.title.toUpperCase()} · ${bonus.limits}`, 0, -73, 16, "title");
  svg(panel, "path", { d: "M0 -56v116", class: "rule" });
  bonus.pays.forEach(({ words, odds }, index) => {
    const [x, y] = [index < rows ? -248 : 12, -48 + ((index % rows) * 120) / rows];
    label(panel, words, x, y, Math.min(13.5, 400 / words.length), "start");
    label(panel, odds, x + 236, y, 13.5, "odds end");
  });
  label(panel, bonus.notes.join(" "), 0, 75, 12, "quiet");
}
