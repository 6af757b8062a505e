// Asia Poker's last round: both sides' hands, and why each wager paid what it did.

import { byId, element } from "../dom.js";

const SUITS = { c: ["♣", "clubs"], d: ["♦", "diamonds"], h: ["♥", "hearts"], s: ["♠", "spades"] };

let shown = "null";

export function showShowdown(showdown) {
  if (shown === JSON.stringify(showdown)) return;
  shown = JSON.stringify(showdown);
  const root = byId("showdown");
  const { hands, reasons } = showdown ?? { hands: [], reasons: [] };
  root.hidden = !showdown;
  root.querySelector("table").hidden = !hands.length;
  root.querySelector("tbody").replaceChildren(...hands.map(row));
  root.querySelector(".reasons").replaceChildren(
    ...reasons.map(({ title, why }) => element("p", "", element("strong", "", `${title}: `), why)),
  );
}

function row({ name, own, dealer, winner }) {
  const verdict = element("td", winner === "You" ? "won" : "", winner || "—");
  return element("tr", "", element("th", "", name), hand(own), hand(dealer), verdict);
}

function hand(held) {
  if (!held) return element("td", "muted", "Not entered");
  return element("td", "", element("div", "cards", ...held.cards.map(card)), element("span", "muted", held.class));
}

function card(name) {
  const [sign, suit] = SUITS[name[1]] ?? [];
  const rank = name[0].replace("T", "10");
  const face = element("span", `face ${suit ?? "joker"}`, suit ? `${rank}${sign}\uFE0E` : "Joker");
  face.setAttribute("role", "img");
  face.setAttribute("aria-label", suit ? `${rank} of ${suit}` : "Joker");
  return face;
}
