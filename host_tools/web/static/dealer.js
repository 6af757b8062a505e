// The dealer's page. Each order is confirmed in a dialog, which then shows the table's answer.

import { ACTIONS } from "./actions.js";
import { byId, dollars, element, setText } from "./dom.js";
import { fillFields, readFields, showFields } from "./fields.js";
import { newId, Orders } from "./orders.js";
import { showShift } from "./shift.js";

const DOUBLE_TAP_MS = 500;
const CHECKING = "Checking with the table. Hand nothing over yet.";

const dialog = byId("dialog");
let state = {};
// As last seen, for the cards stay while the table is out of reach.
let keyId = null;
let spots = [];
let order = null; // the one in the dialog
let asked = null; // the state when the dialog opened
let isReviewing = false;
let reviewedAt = -Infinity;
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
  if (isWaiting && ACTIONS[order.action].isUnrecorded) setStage("The connection failed. Look at the spot again.", true, true);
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
  showShift(state, undecidedOfShift());
  if (!state.spots) return;
  byId("no-credits").hidden = state.takes_credits;
  // A spot that still has credits or a terminal stays, so that it can be cleared.
  const isInUse = state.takes_credits || state.spots.some(({ balance, paired }) => balance || paired);
  byId("spots").hidden = byId("cashed").hidden = !isInUse;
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
  buyIn.hidden = state.takes_credits === false;
  pair.hidden = buyIn.hidden && !paired;
  buyIn.disabled = Boolean(undecided);
  cashOut.disabled = Boolean(undecided) || !balance;
  setText(pair, paired ? "Revoke" : "Pair");
  pair.value = paired ? "revoke" : "pair";
}

function cashInWords({ type, amount }) {
  if (type === "buy-in") return `bought in for ${dollars(amount)}`;
  return amount < 0 ? `debt of ${dollars(-amount)} collected` : `cashed out ${dollars(amount)}`;
}

function ask(action, spot) {
  const { fields = [], detail } = ACTIONS[action];
  asked = state;
  const seen = spot ? { spot, seen: state.spots[spot - 1].balance } : { since: state.number, period: state.period, dialog: newId() };
  order = { action, key_id: state.key_id, ...seen };
  const verb = action === "cash-out" && order.seen < 0 ? "Collect" : ACTIONS[action].verb;
  fillFields(fields, state);
  setText(byId("question"), spot ? `${verb}: spot ${spot}` : verb);
  setText(byId("detail"), detail(order, state));
  setText(byId("confirm"), ACTIONS[action].review ? "Review" : verb);
  isReviewing = false;
  setStage("", false);
  dialog.showModal();
  if (action === "pair") send();
}

function setStage(result, isSent, isRefusal = false) {
  isWaiting = false;
  setText(byId("result"), result);
  byId("result").classList.toggle("alert", isRefusal);
  showFields(isSent || isReviewing ? [] : (ACTIONS[order.action].fields ?? []));
  byId("confirm").hidden = isSent;
  setText(byId("close"), isSent ? "Close" : "Cancel");
  // So that a second Enter confirms nothing.
  if (isSent || isReviewing) byId("close").focus();
}

function submit() {
  if (isReviewing) return send();
  const { verb, fields: names = [], review, warning } = ACTIONS[order.action];
  const { fields, secret, slip } = readFields(names, Boolean(review));
  if (slip) return setStage(slip, false, true);
  order = { ...order, ...fields };
  if (!review) return send(secret);
  isReviewing = true;
  const reason = order.reason && `Reason: ${order.reason.replace("-", " ")}.`;
  setText(byId("detail"), [reason, warning?.(order, asked)].filter(Boolean).join(" "));
  setText(byId("confirm"), `Yes, ${verb.toLowerCase()}`);
  setStage(`${review(order, asked)}?`, false);
  reviewedAt = performance.now();
}

// What was seen is from when the dialog opened, and the stamp is from now.
function send(secret) {
  byId("form").reset();
  const isSent = ACTIONS[order.action].isUnrecorded ? orders.ask(order) : orders.place(order, secret, "/dealer/pin");
  setStage(isSent ? "Asking the table…" : "Nothing was done. The table is out of reach.", true, !isSent);
  isWaiting = isSent;
  showSpots();
}

function tell(decided, { refused, code, record }) {
  const { verb, done = ({ words, number }) => `Recorded ${words}, record ${number}` } = ACTIONS[decided.action];
  if (!isInDialog(decided)) {
    order = decided;
    setText(byId("question"), order.spot ? `${verb}: spot ${order.spot}` : verb);
    setText(byId("detail"), "The table has now answered.");
    dialog.showModal();
  }
  if (refused) return setStage(`Nothing was done. ${refused}`, true, true);
  if (code) return setStage(`${code.slice(0, 4)} ${code.slice(4)}`, true);
  if (!record) return dialog.close();
  setStage(done(record), true);
}

for (const button of byId("shift").querySelectorAll("button")) button.onclick = () => ask(button.value);
dialog.onclose = () => {
  if (dialog.open) return;
  byId("form").reset(); // no PIN stays behind
  if (verdicts.length) tell(...verdicts.shift());
};
// The second half of a double click must not confirm a review, nor dismiss it or the answer.
const isDoubleTap = () => performance.now() - reviewedAt < DOUBLE_TAP_MS;
byId("form").onsubmit = (event) => {
  event.preventDefault();
  if (!byId("confirm").hidden && !isDoubleTap()) submit();
};
byId("confirm").onclick = ({ detail }) => detail < 2; // it may lie where the opening button was
byId("close").onclick = ({ detail }) => isWaiting || detail > 1 || isDoubleTap() || dialog.close();
