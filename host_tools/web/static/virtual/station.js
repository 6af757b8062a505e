// The dealer's station: display, keypad, shaker and switches.

import { element, setText } from "../dom.js";
import { onChange, rove } from "./draw.js";
import { layDice } from "./pieces.js";

const KEYPAD_COLUMNS = 4;

// On a small screen the door's own switch is out of sight of the guide.
function doorButton(send) {
  const button = element("button", "", "Shut the door");
  button.addEventListener("click", ({ detail }) => detail < 2 && send({ do: "switch", name: "door" }));
  return button;
}

/** Returns what shows the table's state on it. */
export function setUpStation(send) {
  const keypads = [...document.querySelectorAll(".keypad")].map((keypad) => [...keypad.children]);
  const switches = [...document.querySelectorAll("[data-switch]")];
  const displays = document.querySelectorAll(".display");
  const guides = document.querySelectorAll(".guide");
  const dome = document.getElementById("dome");

  for (const keys of keypads) rove(keys, KEYPAD_COLUMNS);
  for (const button of document.querySelectorAll("[data-key]")) {
    const { key, panel } = button.dataset;
    button.addEventListener("click", () => send({ do: "press", key, panel: Number(panel) || null }));
  }
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    if (event.target.closest("input, select, dialog")) return;
    const keys = keypads.find((each) => each.includes(document.activeElement)) ?? keypads[0];
    keys.find((button) => button.dataset.key === event.key.toUpperCase())?.click();
  });
  for (const button of switches) {
    button.addEventListener("click", () => send({ do: "switch", name: button.dataset.switch }));
  }

  const showDisplays = onChange((panels) => {
    panels.forEach((rows, at) => (displays[at].textContent = rows.join("\n")));
  });
  const showGuides = onChange((panels) => {
    panels.slice(0, keypads.length).forEach(({ screen, waiting, keys }, at) => {
      setText(guides[at], waiting);
      if (screen === "door") guides[at].append(" ", doorButton(send));
      for (const button of keypads[at]) {
        const caption = keys[button.dataset.key];
        button.classList.toggle("idle", caption === undefined);
        button.querySelector("small").textContent = caption ?? "";
      }
    });
    // The button is the 8 of the panel that has the dice, and 8 has other uses.
    document.getElementById("shake").disabled = !panels.some(({ keys }) => keys[8] === "shake");
  });
  const showDome = onChange(({ dice, shaking }) => {
    dome.classList.toggle("shaking", shaking);
    dome.setAttribute("aria-label", shaking ? "Shaking" : `Dice in the shaker: ${dice.join("-")}`);
    layDice(dome.querySelector("g"), dice, 24);
  });
  return (table) => {
    showDisplays(table.displays);
    showGuides(table.guides);
    showDome(table.dome);
    for (const button of switches) {
      const on = table.switches[button.dataset.switch];
      button.setAttribute("aria-checked", on);
      button.querySelector(".position").textContent = on ? button.dataset.on : button.dataset.off;
    }
  };
}
