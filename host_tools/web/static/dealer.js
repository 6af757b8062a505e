// The dealer's page. Each order is confirmed in a dialog, which then shows the table's answer.

import { byId, dollars, element, setText } from "./dom.js";
import { connect } from "./socket.js";

const UNKNOWN = "The connection failed. Look under Latest cash before you repeat this.";

const dialog = byId("dialog");
let state = {};
let order = null; // the one in the dialog
let isWaiting = false;

const socket = connect(`/dealer/socket${location.search}`, {
  onMessage: (message) => (message.type === "answer" ? answered(message) : show(message)),
  onStatus(isOpen) {
    if (isOpen) return;
    if (isWaiting) answered({ refused: UNKNOWN });
    show({ name: byId("name").textContent, alarms: [], trouble: "The server is out of reach." });
  },
});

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
  if (byId("spots").children.length !== state.spots.length) {
    byId("spots").replaceChildren(...state.spots.map((_, index) => makeCard(index + 1)));
  }
  state.spots.forEach((spot, index) => showSpot(byId("spots").children[index], spot));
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

function showSpot(card, { balance, staked, held, paired }) {
  const [, cashOut, pair] = card.querySelectorAll("button");
  const notes = [paired ? "Terminal paired" : "No terminal"];
  if (staked) notes.push(`${dollars(staked)} staked`);
  if (held || balance < 0) notes.push("needs the key");
  setText(card.querySelector(".balance"), balance < 0 ? `Debt ${dollars(-balance)}` : dollars(balance));
  setText(card.querySelector(".notes"), notes.join(" · "));
  card.classList.toggle("debt", balance < 0);
  card.classList.toggle("empty", !balance);
  setText(cashOut, balance < 0 ? "Collect" : "Cash out");
  cashOut.disabled = !balance;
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
  if (isWaiting) return;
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
  setText(byId("result"), result);
  byId("result").classList.toggle("alert", isRefusal);
  byId("amount").hidden = isSent || order.action !== "buy-in";
  byId("confirm").hidden = isSent;
  setText(byId("close"), isSent ? "Close" : "Cancel");
  if (isSent) byId("close").focus();
}

function send() {
  isWaiting = socket.send({ ...order, dollars: byId("form").elements.dollars.value });
  setStage(isWaiting ? "Asking the table…" : "The server is out of reach. Nothing was sent.", true, !isWaiting);
}

function answered({ refused, code, record }) {
  isWaiting = false;
  if (!dialog.open) dialog.showModal();
  if (refused) return setStage(refused, true, true);
  if (code) return setStage(`${code.slice(0, 4)} ${code.slice(4)}`, true);
  if (order.action === "revoke") return dialog.close();
  if (!record) return setStage("Done. The amount shows under Latest cash when the table is back.", true, true);
  const verb = record.type === "buy-in" ? "Added" : record.amount < 0 ? "Collect" : "Pay the player";
  setStage(`${verb} ${dollars(Math.abs(record.amount))}`, true);
}

byId("form").onsubmit = (event) => {
  event.preventDefault();
  if (!byId("confirm").hidden) send();
};
// The second half of a double click must not dismiss the answer.
byId("close").onclick = ({ detail }) => isWaiting || detail > 1 || dialog.close();
