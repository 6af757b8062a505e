// The dealer's page: the shift, the spots, and what has lately happened.

import { ACTIONS } from "./actions.js";
import { ask, follow, sendBy, showAnswer, showChecking } from "./dialog.js";
import { byId, dollars, setText } from "./dom.js";
import { showLately } from "./lately.js";
import { Orders } from "./orders.js";
import { showShift } from "./shift.js";

let state = {};
// As last seen, for the cards stay while the table is out of reach.
let keyId = null;
let spots = [];

const orders = new Orders(`/dealer/socket${location.search}`, `dealer ${byId("spots").dataset.table}`, {
  onState: (next) => show(next ?? { name: byId("name").textContent, alarms: [], trouble: "The server is out of reach." }),
  onChecking(checked) {
    showChecking(checked);
    showSpots();
  },
  onDecided(decided, answer) {
    showSpots();
    showAnswer(decided, answer);
  },
});

sendBy((order, secret) => {
  const isSent = ACTIONS[order.action].isUnrecorded ? orders.ask(order) : orders.place(order, secret, "/dealer/pin");
  showSpots();
  return isSent;
});

function show(next) {
  state = next;
  const caution = !state.spots && spots.length ? "What is shown below may be out of date." : "";
  const troubles = [state.trouble ?? "", ...state.alarms, caution].join(" ").trim();
  setText(byId("name"), state.name);
  setText(byId("trouble"), troubles);
  byId("trouble").hidden = !troubles;
  byId("spots").inert = !state.spots;
  const key = `Supervisor's key ${state.key ? "on" : "off"}`;
  setText(byId("headline"), state.spots ? `${state.headline} · ${key}` : "");
  showShift(state, undecidedOfShift());
  follow(state);
  if (!state.spots) return;
  byId("no-credits").hidden = state.takes_credits;
  // A spot that still has credits, a debt or a terminal stays, so that it can be cleared.
  const isInUse = state.takes_credits || state.spots.some(({ balance, chips_owed, paired }) => balance || chips_owed || paired);
  byId("spots").hidden = byId("cashed").hidden = !isInUse;
  [keyId, spots] = [state.key_id, state.spots];
  if (byId("spots").children.length !== state.spots.length) {
    byId("spots").replaceChildren(...state.spots.map((_, index) => makeCard(index + 1)));
  }
  showSpots();
  showLately(byId("cash"), state.cash, (each) => `Spot ${each.spot}: ${cashInWords(each)}`);
}

function makeCard(spot) {
  const card = byId("spot").content.firstElementChild.cloneNode(true);
  card.setAttribute("aria-label", `Spot ${spot}`);
  card.querySelector("h2").textContent = `Spot ${spot}`;
  for (const button of card.querySelectorAll("button")) button.onclick = () => ask(button.value, spot);
  return card;
}

function undecidedOfShift() {
  return orders.undecided.find((each) => each.key_id === state.key_id && "since" in each);
}

function showSpots() {
  showShift(state, undecidedOfShift());
  [...byId("spots").children].forEach((card, index) => {
    const undecided = orders.undecided.find(({ key_id, spot }) => key_id === keyId && spot === index + 1);
    showSpot(card, spots[index], undecided);
  });
}

function showSpot(card, { balance, chips_owed, staked, held, paired }, undecided) {
  const [buyIn, cashOut, pair] = card.querySelectorAll("button");
  const notes = [paired ? "Terminal paired" : "No terminal"];
  if (chips_owed) notes.unshift(`Owes ${dollars(chips_owed)} in chips, still to collect`);
  if (staked) notes.push(`${dollars(staked)} staked`);
  if (balance < 0) notes.push("collecting needs the key");
  else if (held) notes.push("cashing out needs the key");
  setText(card.querySelector(".balance"), balance < 0 ? `Debt ${dollars(-balance)}` : dollars(balance));
  setText(card.querySelector(".notes"), undecided?.isChecking ? `Checking a ${undecided.action.replace("hand-pay", "hand pay")}…` : notes.join(" · "));
  card.classList.toggle("checking", Boolean(undecided?.isChecking));
  card.classList.toggle("debt", balance < 0);
  card.classList.toggle("owes", chips_owed > 0);
  card.classList.toggle("empty", !balance);
  setText(cashOut, balance < 0 ? "Collect" : "Cash out");
  buyIn.hidden = state.takes_credits === false;
  pair.hidden = buyIn.hidden && !paired;
  buyIn.disabled = Boolean(undecided);
  cashOut.disabled = Boolean(undecided) || !balance;
  setText(pair, paired ? "Revoke" : "Pair");
  pair.value = paired ? "revoke" : "pair";
}

// A record says what is owed, and not that the dealer has handed it over.
function cashInWords({ type, amount }) {
  if (type === "buy-in") return `buy-in of ${dollars(amount)}`;
  return amount < 0 ? `debt of ${dollars(-amount)} cleared` : `cash-out of ${dollars(amount)}`;
}

for (const button of byId("shift").querySelectorAll("button")) button.onclick = () => ask(button.value);
