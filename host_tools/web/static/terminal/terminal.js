// The player's terminal. It shows only what the table has confirmed.

import { byId, dollars, element, setText } from "../dom.js";
import { Orders } from "../orders.js";
import { ChipTray } from "./chips.js";
import { WagerCard } from "./wager.js";

// A second touch this soon after the first is the same touch.
const DOUBLE_TAP_MS = 500;
// A refusal, or the fate of a checked bet, stays up this long, though play moves on.
const VERDICT_MS = 10000;
const TROUBLES = {
  "out-of-reach":
    "The table is out of reach, so no bets can be made. It keeps your credits and wagers.",
  "out-of-service": "The table is out of service. Please call the dealer.",
  "no-credits": "This table takes no credits. Please bet with chips.",
};
const ASKING = "Asking the table…";
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

let state = null; // the last that the table gave, while it is in reach
let offer = "";
let cards = [];
let verdictUntil = 0;

const tray = new ChipTray(byId("chips"), (target) => {
  const card = cards.find((each) => each.position.contains(target));
  if (card) addChip(card);
});

const orders = new Orders("/terminal/socket", byId("wagers").dataset.place, {
  onState: (next) => show(next ?? { status: "out-of-reach" }),
  onChecking: showOrders,
  onDecided: decided,
});
showOrders();

function orderAt(card) {
  return orders.undecided.find(({ wager }) => wager === card.posting.name);
}

function addChip(card) {
  bet(card, card.wager.stake + tray.chosen);
}

function bet(card, stake) {
  const isDoubleTap = stake > 0 && performance.now() - card.touchedAt < DOUBLE_TAP_MS;
  if (!state || isDoubleTap || orderAt(card)) return;
  if (!card.takesBets) return say(`${card.posting.title} is not taking bets now.`, true);
  card.touchedAt = stake ? performance.now() : -Infinity;
  const { spot, period } = state;
  const isSent = orders.place({ spot, period, wager: card.posting.name, seen: card.wager.stake, stake });
  say(isSent ? ASKING : "Not placed. The table is out of reach.", !isSent);
  showOrders();
}

function decided({ wager, stake, seen }, { refused }, wasChecked) {
  const title = cards.find((card) => card.posting.name === wager)?.posting.title ?? wager;
  const what = !stake ? "not cleared" : seen ? `the raise to ${dollars(stake)} was not placed` : "not placed";
  // A bet that was checked may have been settled since.
  const placed = wasChecked ? `your bet of ${dollars(stake)} was placed` : `your bet is ${dollars(stake)}`;
  if (refused) say(`${title}: ${what}. ${refused}`, true);
  else say(`${title}: ${stake ? placed : "cleared"}.`);
  verdictUntil = wasChecked || refused ? performance.now() + VERDICT_MS : 0;
  showOrders();
}

function showOrders() {
  for (const card of cards) card.show(card.wager, orderAt(card));
  const checked = orders.undecided.filter((order) => order.isChecking);
  byId("checking").hidden = !checked.length;
  if (checked.length && byId("message").textContent === ASKING) say("");
}

function say(text, isRefusal = false) {
  setText(byId("message"), text);
  byId("message").classList.toggle("alert", isRefusal);
}

function show(next) {
  const before = state;
  state = next.status === "ready" ? next : null;
  const trouble = TROUBLES[next.status] ?? (next.bar ? `${next.bar}. No bets can be made.` : "");
  byId("trouble").hidden = !trouble;
  setText(byId("trouble"), trouble);
  for (const part of document.querySelectorAll("#wagers, #chips, .meter")) part.hidden = next.status === "no-credits";
  byId("wagers").inert = byId("chips").inert = !state;
  setText(byId("credits"), state ? dollars(state.credits) : "—");
  setText(byId("headline"), state?.headline ?? "");
  if (!state && !byId("message").classList.contains("alert")) say("");
  if (!state) return;
  layOut();
  setText(byId("table"), `Table ${state.table}`);
  byId("rolls").replaceChildren(...state.rolls.map(roll).reverse());
  cards.forEach((card, index) => card.show(state.wagers[index], orderAt(card)));
  const hasMovedOn = before && ["period", "credits", "bar"].some((key) => before[key] !== state[key]);
  const isOld = hasMovedOn && performance.now() > verdictUntil;
  if (!orders.undecided.length && (isOld || !byId("message").textContent)) say(advice());
}

function advice() {
  if (!cards.some((card) => card.takesBets)) return "No bets can be made now.";
  if (!state.credits) return "Ask the dealer to buy in.";
  return "Pick a chip. Drag it to a wager, or touch the wager.";
}

function layOut() {
  if (offer === JSON.stringify(state.postings)) return;
  offer = JSON.stringify(state.postings);
  cards = state.postings.map((posting) => new WagerCard(posting, { addChip, bet }));
  byId("wagers").replaceChildren(...cards.map((card) => card.root));
  tray.fill(state.chips);
}

function roll(dice) {
  const die = (face) => element("span", "die", ...PIPS[face].map((at) => element("i", `at-${at}`)));
  const item = element("li", "", ...dice.map(die));
  item.setAttribute("aria-label", dice.join(" and "));
  return item;
}
