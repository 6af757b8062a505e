// The virtual table: sends what people do to it, and shows what the table does in return.

import { byId, setText } from "../dom.js";
import { connect } from "../socket.js";
import { drawAsia } from "./asia.js";
import { drawCraps } from "./craps.js";
import { Lamps } from "./lamps.js";
import { setUpPicker } from "./picker.js";
import { setUpConsole, showLedger } from "./records.js";
import { Sensors } from "./sensors.js";
import { setUpStation } from "./station.js";

const OUT_OF_REACH = "The simulator is out of reach. Is lammer sim still running?";
const REFUSAL_MS = 5000;

const plan = JSON.parse(byId("plan").textContent);
const awaited = []; // answers come in the order of their messages
let trouble = "";
let refusal = "";
let refusalTimer;

function showNotice() {
  setText(byId("notice"), trouble || refusal);
  byId("notice").hidden = !(trouble || refusal);
}

/** Resolves to why the action was refused, or to null. */
function ask(message) {
  return new Promise((answer) => (socket.send(message) ? awaited.push(answer) : answer(OUT_OF_REACH)));
}

async function send(message) {
  const reason = await ask(message);
  refusal = reason ? `Refused: ${reason}` : "";
  showNotice();
  clearTimeout(refusalTimer);
  refusalTimer = setTimeout(() => {
    refusal = "";
    showNotice();
  }, REFUSAL_MS);
}

const lamps = new Lamps(plan.lamps);
const sensors = new Sensors(plan, lamps, send);
const isCards = plan.game === "asia-poker";
const showFelt = (isCards ? drawAsia : drawCraps)(byId("felt"), plan, lamps, sensors);
const showStation = setUpStation(send);
const showConsole = setUpConsole((line) => send({ do: "enter", line }));
if (isCards) setUpPicker(plan.deck, ask);

function show({ table, host }) {
  if (host.limits !== plan.limits) location.reload(); // they are printed on the felt
  lamps.show(table.strips);
  sensors.show(table.chips, host.wagers);
  showFelt(table, host);
  showStation(table);
  showConsole(table.console);
  showLedger(host.rows);
  setText(byId("link"), host.connected ? "live from the host" : "the host has no link");
}

const socket = connect("/table/socket", {
  onMessage(message) {
    if (message.type === "answer") return awaited.shift()?.(message.refused);
    if (message.table) show(message);
    trouble = message.trouble ?? message.host.alarms.join(" ");
    showNotice();
  },
  onStatus(open) {
    for (const answer of awaited.splice(0)) answer(OUT_OF_REACH);
    document.body.classList.toggle("unreached", !open);
    trouble = open ? "" : OUT_OF_REACH;
    showNotice();
  },
});
