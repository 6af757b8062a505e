// Dice, cards and chips.

import { dollars } from "../dom.js";
import { html, part, svg } from "./draw.js";

const CORNERS = [[-1, -1], [1, 1], [1, -1], [-1, 1]];
const CENTRE = [0, 0];
const PIPS = {
  1: [CENTRE],
  2: CORNERS.slice(2),
  3: [...CORNERS.slice(2), CENTRE],
  4: CORNERS,
  5: [...CORNERS, CENTRE],
  6: [...CORNERS, [-1, 0], [1, 0]],
};
const SUITS = { c: ["♣", "clubs"], d: ["♦", "diamonds"], h: ["♥", "hearts"], s: ["♠", "spades"] };
const RANKS = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };
// The least stake of each colour of chip, in cents.
const CHIP_COLOURS = [[50000, "purple"], [10000, "black"], [2500, "green"], [500, "red"], [1, "blue"]];

export function drawDie(parent, face, size) {
  svg(parent, "rect", { x: -size / 2, y: -size / 2, width: size, height: size, rx: size * 0.16, class: "die" });
  for (const [x, y] of PIPS[face]) {
    svg(parent, "circle", { cx: x * size * 0.27, cy: y * size * 0.27, r: size * 0.1, class: "pip" });
  }
}

/** Dice as they were thrown, about the origin of `parent`, in place of those that lay there. */
export function layDice(parent, faces, size) {
  parent.replaceChildren();
  faces.forEach((face, index) => {
    const x = (index - (faces.length - 1) / 2) * size * 1.3;
    const turn = ((face * 11 + index * 17) % 30) - 15;
    const transform = `translate(${x} 0) rotate(${turn})`;
    drawDie(svg(parent, "g", { transform, class: "thrown" }), face, size);
  });
}

export function cardFace(card) {
  if (card === "Jk") return { rank: "Jk", suit: "★", name: "joker", colour: "joker" };
  const [suit, suitName] = SUITS[card[1]];
  return {
    rank: card[0] === "T" ? "10" : card[0],
    suit,
    name: `${RANKS[card[0]] ?? card[0]} of ${suitName}`,
    colour: "dh".includes(card[1]) ? "red" : "black",
  };
}

export function drawCard(parent, card) {
  const { rank, suit, name, colour } = cardFace(card);
  const face = html(parent, "span", { class: `playing-card ${colour}`, "data-card": card, role: "img", "aria-label": name });
  part(face, "", rank);
  part(face, "", suit);
}

export function drawChip(parent, radius) {
  const edge = radius * 0.87;
  const dash = (Math.PI * edge) / 8;
  svg(parent, "circle", { r: radius, class: "clay" });
  svg(parent, "circle", {
    r: edge,
    class: "inserts",
    "stroke-width": radius * 0.24,
    "stroke-dasharray": `${dash * 0.8} ${dash * 1.2}`,
  });
  svg(parent, "circle", { r: radius * 0.7, class: "inlay" });
}

export function chipColour(cents) {
  return CHIP_COLOURS.find(([least]) => cents >= least)?.[1] ?? "plain";
}

export function stakeText(cents) {
  return dollars(cents).replace(".00", "");
}
