// The two panes beside the felt: the host's ledger, and the table's serial console.

import { html, onChange } from "./draw.js";

export const showLedger = onChange((rows) => {
  const list = document.getElementById("ledger");
  list.replaceChildren();
  for (const { number, text, voided, source, events } of rows) {
    const row = html(list, "li", { class: voided ? "voided" : "" });
    html(row, "span", { class: "number" }, number);
    html(row, "span", {}, voided ? `VOIDED: ${text}` : text);
    html(row, "span", { class: "source" }, source);
    for (const event of events) {
      html(row, "span", { class: event.won ? "event won" : "event" }, event.text);
    }
  }
});

/** Returns what shows the console's text. */
export function setUpConsole(enter) {
  const screen = document.getElementById("console");
  const input = document.getElementById("console-line");
  input.form.addEventListener("submit", (event) => {
    event.preventDefault();
    enter(input.value);
    input.value = "";
    screen.scrollTop = screen.scrollHeight;
  });
  return onChange((text) => {
    const following = screen.scrollHeight - screen.scrollTop - screen.clientHeight < 24;
    screen.textContent = text;
    if (following) screen.scrollTop = screen.scrollHeight;
  });
}
