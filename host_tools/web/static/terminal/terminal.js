// The player's terminal. It shows only what the table has confirmed.

import { byId, dollars, element, setText } from "../dom.js";
import { Orders } from "../orders.js";
import { ChipTray } from "./chips.js";
import { Message } from "./message.js";
import { showShowdown } from "./showdown.js";
import { WagerCard } from "./wager.js";

const TROUBLES = {
  "out-of-reach":
    "The table is out of reach, so no bets can be made. It keeps your credits and wagers.",
  "out-of-service": "The table is out of service. Please call the dealer.",
  "no-credits": "This table takes no credits. Please bet with chips.",
};
const OUT_OF_REACH = "The table is out of reach.";
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

let state = null; // the last that the table gave, while it is in reach
let offer = "";
let cards = [];
let leftAt = null; // the record of the spot's last cash-out
// Each waits for the answer to the one before, since a bet names the whole stake.
let taps = [];

const message = new Message(refresh);
const tray = new ChipTray(byId("chips"), (target) => {
  const card = cards.find((each) => each.position.contains(target));
  if (card) addChip(card);
});

const orders = new Orders("/terminal/socket", byId("wagers").dataset.place, {
  onState: (next) => show(next ?? { status: "out-of-reach" }),
  onChecking() {
    refuseWaiting("The table was slow to answer.");
    refresh();
  },
  onDecided: decided,
});
refresh();

function orderAt({ name }) {
  return orders.undecided.find(({ wager }) => wager === name);
}

function addChip(card) {
  const chip = tray.chosen;
  tap(card, (stake) => stake + chip);
}

function tap(card, stakeAfter) {
  if (!state) return;
  const bar = orderAt(card.posting)?.isChecking ? "Your last bet there is being checked." : card.bar;
  if (bar) message.refuse(card.posting, "that tap did not count", bar);
  else taps.push({ card, stakeAfter, period: state.period });
  sendNext();
}

// A tap goes with the period in which it was made, so the table refuses it once play has moved on.
function sendNext() {
  while (taps.length && orders.undecided.every((order) => order.isChecking)) {
    const { card, stakeAfter, period } = taps.shift();
    const seen = card.wager.stake;
    const bet = { spot: state.spot, period, wager: card.posting.name, seen, stake: stakeAfter(seen) };
    if (!orders.place(bet)) message.refuse(card.posting, "not placed", OUT_OF_REACH);
  }
  refresh();
}

function refuseWaiting(why) {
  for (const { card } of taps.splice(0)) message.refuse(card.posting, "that tap did not count", why);
}

function decided({ wager, stake, seen, after }, { refused }, wasChecked) {
  const posting = cards.find((card) => card.posting.name === wager)?.posting ?? { title: "Your bet" };
  const what = !stake ? "not cleared" : seen ? `the raise to ${dollars(stake)} was not placed` : "not placed";
  // A bet that was checked may have been settled since.
  const placed = wasChecked ? `your bet of ${dollars(stake)} was placed` : `your bet is ${dollars(stake)}`;
  if (after < leftAt) message.clear();
  else if (refused) message.refuse(posting, what, refused);
  else message.confirm(`${posting.title}: ${stake ? placed : "cleared"}.`, wasChecked);
  sendNext();
}

function show(next) {
  state = next.status === "ready" ? next : null;
  const trouble = TROUBLES[next.status] ?? (next.bar ? `${next.bar}. No bets can be made.` : "");
  byId("trouble").hidden = !trouble;
  setText(byId("trouble"), trouble);
  for (const part of document.querySelectorAll("#felt, #chips, .meter")) part.hidden = next.status === "no-credits";
  byId("felt").inert = byId("chips").inert = !state;
  setText(byId("credits"), state ? dollars(state.credits) : "—");
  setText(byId("headline"), state?.headline ?? "");
  if (state) {
    // New terms, or a new player, get a fresh screen.
    if (offer !== JSON.stringify(state.postings) || state.left_at > leftAt) layOut();
    setText(byId("table"), `Table ${state.table}`);
    byId("rolls").replaceChildren(...state.rolls.map(roll).reverse());
    showShowdown(state.showdown);
  } else refuseWaiting(OUT_OF_REACH);
  refresh();
}

function refresh() {
  const stakes = state?.wagers.map(({ stake, open }) => [stake, open]);
  message.review(JSON.stringify([state?.period, state?.credits, state?.bar, state?.notices, stakes, offer]));
  cards.forEach((card, index) => {
    const isRefused = message.refused.includes(card.posting.name);
    card.show(state?.wagers[index] ?? card.wager, orderAt(card.posting), isRefused);
  });
  byId("checking").hidden = !orders.undecided.some((order) => order.isChecking);
  message.show(state?.notices ?? [], advice());
}

function advice() {
  if (!state || !byId("checking").hidden) return "";
  if (orders.undecided.length) return "Asking the table…";
  if (cards.every((card) => card.bar)) return "No bets can be made now.";
  if (!state.credits) return "Ask the dealer to buy in.";
  return "Pick a chip, then touch a wager or drag the chip to it. Touch a wager's name for its odds.";
}

function layOut() {
  refuseWaiting("The table's limits have changed.");
  if (state.left_at > leftAt) message.clear();
  offer = JSON.stringify(state.postings);
  leftAt = state.left_at;
  const setStake = (card, stake) => tap(card, () => stake);
  cards = state.postings.map((posting) => new WagerCard(posting, { addChip, setStake }));
  byId("wagers").replaceChildren(...cards.map((card) => card.root));
  byId("terms").close();
  tray.fill(state.chips, state.first_chip);

  // A card game keeps room for its result, so that nothing moves under a finger when it comes.
  const hasCards = !state.postings[0].markers.length;
  const count = cards.length;
  byId("beside").hidden = !hasCards;
  byId("posted").replaceChildren(...(hasCards ? [element("h2", "", cards.at(-1).posting.title), cards.at(-1).posted.root] : []));
  byId("felt").dataset.layout = hasCards ? "cards" : count <= 2 ? "few" : count <= 6 ? "some" : "many";
  byId("felt").style.setProperty("--columns", hasCards ? 1 : count <= 3 ? count : count === 4 ? 2 : count <= 9 ? 3 : 4);
}

function roll(dice) {
  const die = (face) => element("span", "die", ...PIPS[face].map((at) => element("i", `at-${at}`)));
  const item = element("li", "", ...dice.map(die));
  item.setAttribute("aria-label", dice.join(" and "));
  return item;
}
