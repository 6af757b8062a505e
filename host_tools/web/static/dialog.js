// The dealer's dialog. It asks for one order, sends it once, and shows the table's answer.

import { ACTIONS } from "./actions.js";
import { byId, setText } from "./dom.js";
import { fieldBlamedBy, fillFields, readFields, showFields } from "./fields.js";
import { clearMistakes, showMistake } from "./mistakes.js";
import "./once.js";
import { newId } from "./orders.js";

const CHECKING = "Checking with the table. Hand nothing over yet.";
const IS_FINAL = /changed|moved on|Look again|Do not pay/; // to send the same again cannot help

const [dialog, form, result] = ["dialog", "form", "result"].map(byId);
const verdicts = []; // each waits for the dialog to be free, as [order, answer]
let place; // sends an order, and returns whether it left
let state = {};
let asked = null; // the state when the dialog opened, or null if it opened for an answer
let order = null;
let stage = "answered"; // or "asking", "reviewing", "waiting", "checking"
let offer = null; // the serial of the pairing code on show

const action = () => ACTIONS[order.action];
const isInDialog = ({ action: name, spot }) => dialog.open && order.action === name && order.spot === spot;
const differ = (read, one, other) => JSON.stringify(read(order, one)) !== JSON.stringify(read(order, other));
const whatBars = (_, { key, shift, spots }) => [key, Boolean(spots), shift?.barred, shift?.dealer, shift?.supervisor, shift?.wagers.length];

export function sendBy(sender) {
  place = sender;
}

export function ask(name, spot) {
  asked = state;
  const seen = spot ? { spot, seen: state.spots[spot - 1].balance } : { since: state.number, period: state.period, dialog: newId() };
  begin({ action: name, key_id: state.key_id, ...seen });
  fillFields(action().fields ?? [], state);
  setStage("asking");
  // Never the button that confirms, which a second Enter would press.
  (form.querySelector(".field:not([hidden]) :is(input, select)") ?? byId("question")).focus();
  if (name === "pair") send();
}

// Takes back whatever the dialog says that is no longer so.
export function follow(next) {
  const before = state;
  state = next;
  if (!dialog.open) return;
  if (stage === "asking" && differ(whatBars, before, state)) say("");
  if (!state.spots) {
    if (stage === "waiting" && action().isUnrecorded) setStage("answered", "The connection failed. Look at the spot again.", "alert");
  } else if (offer) {
    const spot = state.spots[order.spot - 1];
    if (spot?.offer === offer) return;
    offer = null;
    setStage("answered", ...(spot?.paired ? ["Paired"] : ["That code no longer works. Choose Pair for another.", "alert"]));
  } else if (stage === "asking" || stage === "reviewing") {
    const isOutdated = state.key_id !== asked.key_id || (action().restsOn && differ(action().restsOn, asked, state));
    if (isOutdated) setStage("answered", "Nothing was done. That has changed since you looked. Look again.", "alert");
    else if (stage === "asking") setText(byId("detail"), action().detail(order, state));
  }
}

export function showChecking(checked) {
  if (isInDialog(checked)) setStage("checking", CHECKING, "notice");
}

export function showAnswer(decided, answer) {
  if (dialog.open && !isInDialog(decided)) return verdicts.push([decided, answer]);
  if (!dialog.open) {
    asked = null;
    begin(decided);
  }
  const { refused, code, record } = answer;
  const { done = ({ words, number }) => `${words}, record ${number}`, after = "" } = action();
  if (refused) return refuse(refused);
  setStage("answered", code ? `${code.slice(0, 4)} ${code.slice(4)}` : record ? done(record) : "Revoked", code ? "figure" : "");
  setText(byId("detail"), code ? action().detail() : after);
  offer = answer.offer;
  follow(state);
}

function begin(begun) {
  [order, offer] = [begun, null];
  setText(byId("question"), order.spot ? `${verb()}: spot ${order.spot}` : verb());
  dialog.showModal();
}

function verb() {
  return order.action === "cash-out" && order.seen < 0 ? "Collect" : action().verb;
}

function say(words, kind = "") {
  setText(result, words);
  result.className = `name ${kind}`;
}

function setStage(next, words = "", kind = "") {
  stage = next;
  const isAsking = stage === "asking";
  const isUnsent = isAsking || stage === "reviewing";
  say(words, kind);
  clearMistakes(form);
  showFields(isAsking ? (action().fields ?? []) : []);
  setText(byId("detail"), isAsking ? action().detail(order, asked) : "");
  setText(byId("confirm"), isAsking ? (action().review ? "Review" : verb()) : `Yes, ${verb().toLowerCase()}`);
  byId("confirm").hidden = !isUnsent;
  byId("confirm").disabled = false;
  setText(byId("close"), isUnsent ? "Cancel" : "Close");
  if (stage === "answered") form.reset();
  // So that a second Enter neither confirms anything nor dismisses the answer.
  if (words) result.focus();
}

function refuse(refusal) {
  const mayRetry = asked && order.action !== "pair" && !IS_FINAL.test(refusal);
  const field = mayRetry && fieldBlamedBy(refusal, action().fields ?? []);
  setStage(mayRetry ? "asking" : "answered", field ? "" : `Nothing was done. ${refusal}`, field ? "" : "alert");
  if (field) blame(field, refusal);
  follow(state);
}

// The same mistake is not sent twice: a wrong PIN counts against its owner.
function blame(field, words) {
  showMistake(form, field, words);
  byId("confirm").disabled = true;
}

function submit() {
  const { fields: names = [], review, warning } = action();
  const { fields, secret, slip } = readFields(names);
  if (slip) return blame(...slip);
  order = { ...order, ...fields };
  if (!review) return send(secret);
  setStage("reviewing", `${review(order, asked)}?`);
  const reason = order.reason && `Reason: ${order.reason.replace("-", " ")}.`;
  setText(byId("detail"), [reason, warning?.(order, asked)].filter(Boolean).join(" "));
  follow(state);
}

// What was seen is from when the dialog opened, and the stamp is from now.
function send(secret) {
  if (place(order, secret)) setStage("waiting", "Asking the table…", "notice");
  else refuse("The table is out of reach.");
}

dialog.onclose = () => {
  if (dialog.open) return;
  form.reset(); // no PIN stays behind
  if (verdicts.length) showAnswer(...verdicts.shift());
};
form.oninput = () => {
  clearMistakes(form);
  say("");
  byId("confirm").disabled = false;
};
form.onsubmit = (event) => {
  event.preventDefault();
  if (stage === "asking") submit();
  else if (stage === "reviewing") send();
};
byId("close").onclick = () => stage === "waiting" || dialog.close();
