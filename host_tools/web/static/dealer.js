// The dealer's page. Each order is confirmed in a dialog, which then shows the table's answer.

import { byId, dollars, element, setText } from "./dom.js";
import { Orders } from "./orders.js";

const CASH = { "buy-in": "Buy in", "cash-out": "Cash out" };
const CHECKING = "Checking with the table. Hand nothing over yet.";

const dialog = byId("dialog");
let state = {};
// As last seen, for the cards stay while the table is out of reach.
let keyId = null;
let spots = [];
let order = null; // the one in the dialog
let isWaiting = false; // the dialog stays until its order is answered, or is being checked
const verdicts = []; // each waits for the dialog to be free, as [order, answer]

const orders = new Orders(`/dealer/socket${location.search}`, `dealer ${byId("spots").dataset.table}`, {
  onState: (next) => (next ? show(next) : lost()),
  onChecking(checked) {
    if (isInDialog(checked)) setStage(CHECKING, true);
    showSpots();
  },
  onDecided(decided, answer) {
    if (isInDialog(decided) || !dialog.open) tell(decided, answer);
    else verdicts.push([decided, answer]);
    showSpots();
  },
});

function isInDialog({ action, spot }) {
  return dialog.open && order.action === action && order.spot === spot;
}

function lost() {
  if (isWaiting && !CASH[order.action]) setStage("The connection failed. Look at the spot again.", true, true);
  show({ name: byId("name").textContent, alarms: [], trouble: "The server is out of reach." });
}

function show(next) {
  state = next;
  const troubles = [state.trouble ?? "", ...state.alarms].join(" ").trim();
  setText(byId("name"), state.name);
  setText(byId("trouble"), troubles);
  byId("trouble").hidden = !troubles;
  byId("spots").inert = !state.spots;
  const key = `Supervisor's key ${state.key ? "on" : "off"}`;
  setText(byId("headline"), state.spots ? `${state.headline} · ${key}` : "");
  if (!state.spots) return;
  [keyId, spots] = [state.key_id, state.spots];
  if (byId("spots").children.length !== state.spots.length) {
    byId("spots").replaceChildren(...state.spots.map((_, index) => makeCard(index + 1)));
  }
  showSpots();
  const line = (each) => element("li", "", `Spot ${each.spot}: ${cashInWords(each)} (record ${each.number})`);
  byId("cash").replaceChildren(...state.cash.map(line).reverse());
  const isPaired = order?.action === "pair" && state.spots[order.spot - 1].paired;
  if (isPaired) setText(byId("result"), "Paired");
}

function makeCard(spot) {
  const card = byId("spot").content.firstElementChild.cloneNode(true);
  card.setAttribute("aria-label", `Spot ${spot}`);
  card.querySelector("h2").textContent = `Spot ${spot}`;
  for (const button of card.querySelectorAll("button")) button.onclick = () => ask(button.value, spot);
  return card;
}

function showSpots() {
  [...byId("spots").children].forEach((card, index) => {
    const undecided = orders.undecided.find(({ key_id, spot }) => key_id === keyId && spot === index + 1);
    showSpot(card, spots[index], undecided);
  });
}

function showSpot(card, { balance, staked, held, paired }, undecided) {
  const [buyIn, cashOut, pair] = card.querySelectorAll("button");
  const notes = [paired ? "Terminal paired" : "No terminal"];
  if (staked) notes.push(`${dollars(staked)} staked`);
  if (held || balance < 0) notes.push("needs the key");
  setText(card.querySelector(".balance"), balance < 0 ? `Debt ${dollars(-balance)}` : dollars(balance));
  setText(card.querySelector(".notes"), undecided?.isChecking ? `Checking a ${undecided.action}…` : notes.join(" · "));
  card.classList.toggle("checking", Boolean(undecided?.isChecking));
  card.classList.toggle("debt", balance < 0);
  card.classList.toggle("empty", !balance);
  setText(cashOut, balance < 0 ? "Collect" : "Cash out");
  buyIn.disabled = Boolean(undecided);
  cashOut.disabled = Boolean(undecided) || !balance;
  setText(pair, paired ? "Revoke" : "Pair");
  pair.value = paired ? "revoke" : "pair";
}

function cashInWords({ type, amount }) {
  if (type === "buy-in") return `bought in for ${dollars(amount)}`;
  return amount < 0 ? `debt of ${dollars(-amount)} collected` : `cashed out ${dollars(amount)}`;
}

function wording(action, spot, { balance, staked }) {
  const live = staked ? ` Its ${dollars(staked)} of wagers stay in play.` : "";
  const minutes = byId("result").dataset.codeMinutes;
  if (action === "buy-in") return ["Buy in", `Count the money, then add it to spot ${spot}'s credits.`];
  if (action === "revoke") return ["Revoke", "Its terminal stops at once. Its credits and wagers stay."];
  if (action === "pair") {
    return ["Pair", `Open ${location.origin}/terminal on its screen, and enter this within ${minutes} minutes.`];
  }
  if (balance < 0) return ["Collect", `A void left a debt of ${dollars(-balance)}.`];
  return ["Cash out", `It has ${dollars(balance)}.${live}`];
}

function ask(action, spot) {
  const [verb, detail] = wording(action, spot, state.spots[spot - 1]);
  order = { action, spot, key_id: state.key_id, seen: state.spots[spot - 1].balance };
  byId("form").reset();
  setText(byId("question"), `${verb}: spot ${spot}`);
  setText(byId("detail"), detail);
  setText(byId("confirm"), verb);
  setStage("", false);
  dialog.showModal();
  if (action === "pair") send();
}

function setStage(result, isSent, isRefusal = false) {
  isWaiting = false;
  setText(byId("result"), result);
  byId("result").classList.toggle("alert", isRefusal);
  byId("amount").hidden = isSent || order.action !== "buy-in";
  byId("confirm").hidden = isSent;
  setText(byId("close"), isSent ? "Close" : "Cancel");
  if (isSent) byId("close").focus();
}

// `seen` is from when the dialog opened, and the stamp is from now.
function send() {
  const dollars = byId("form").elements.dollars.value;
  const isSent = CASH[order.action] ? orders.place({ ...order, dollars }) : orders.ask(order);
  setStage(isSent ? "Asking the table…" : "Nothing was done. The table is out of reach.", true, !isSent);
  isWaiting = isSent;
  showSpots();
}

function tell(decided, { refused, code, record }) {
  if (!isInDialog(decided)) {
    order = decided;
    setText(byId("question"), `${CASH[order.action] ?? "Terminal"}: spot ${order.spot}`);
    setText(byId("detail"), "The table has now answered.");
    dialog.showModal();
  }
  if (refused) return setStage(`Nothing was done. ${refused}`, true, true);
  if (code) return setStage(`${code.slice(0, 4)} ${code.slice(4)}`, true);
  if (!record) return dialog.close();
  const verb = record.type === "buy-in" ? "Added" : record.amount < 0 ? "Collect" : "Pay the player";
  setStage(`${verb} ${dollars(Math.abs(record.amount))}`, true);
}

dialog.onclose = () => !dialog.open && verdicts.length && tell(...verdicts.shift());
byId("form").onsubmit = (event) => {
  event.preventDefault();
  if (!byId("confirm").hidden) send();
};
// The second half of a double click must not dismiss the answer.
byId("close").onclick = ({ detail }) => isWaiting || detail > 1 || dialog.close();
