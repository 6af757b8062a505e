// The betting circles: a sensor each, with its state lamps below and its progress around it.

import { at, gridOf, label, onChange, rove, svg } from "./draw.js";
import { chipColour, drawChip, stakeText } from "./pieces.js";

const WIDTH = 64;
const HEIGHT = 76;
const RADIUS = 22;
const RING = 28;
const LARGEST_SCALE = 1.2;
const SPOTS_IN_A_SLOT = 16;

export class Sensors {
  #plan;
  #lamps;
  #send;
  #circles = [];

  constructor(plan, lamps, send) {
    this.#plan = plan;
    this.#lamps = lamps;
    this.#send = send;
  }

  /** All of a spot's wagers about the origin, in the grid that makes them largest. */
  drawSpot(parent, spot, width, height) {
    const { columns, rows, scale } = gridOf(this.#plan.wagers.length, width, height, WIDTH, HEIGHT);
    const grid = at(parent, 0, 0, {}, Math.min(scale, LARGEST_SCALE));
    this.#plan.wagers.forEach((wager, index) => {
      const x = ((index % columns) - (columns - 1) / 2) * WIDTH;
      const y = (Math.floor(index / columns) - (rows - 1) / 2) * HEIGHT - 4;
      this.#drawCircle(at(grid, x, y), spot, wager, index * SPOTS_IN_A_SLOT + spot - 1);
    });
  }

  /** Call this once every spot is drawn. */
  takeKeys() {
    rove(this.#circles.map((circle) => circle.button), this.#plan.wagers.length);
  }

  /** `standing` is the table's own list of wagers, which is empty while the host is away. */
  show(chips, standing) {
    for (const { spot, wager, slot, update } of this.#circles) {
      const covered = chips.some((chip) => chip[0] === spot && chip[1] === wager.name);
      update([covered, standing.find((each) => each[0] === slot) ?? []]);
    }
  }

  #drawCircle(group, spot, wager, slot) {
    this.#drawLamps(group, spot, wager.name);
    const button = svg(group, "g", {
      class: "sensor",
      role: "button",
      "data-sensor": `${spot} ${wager.name}`,
    });
    svg(button, "circle", { r: WIDTH / 2, class: "reach" });
    svg(button, "circle", { r: RADIUS, class: "circle" });
    const words = wager.circle;
    words.forEach((word, row) => {
      const y = (row - (words.length - 1) / 2) * 9.5;
      label(button, word, 0, y, Math.min(9.5, 54 / word.length), "name");
    });
    const chip = svg(button, "g", { class: "token" });
    drawChip(chip, RADIUS - 1);
    const amount = label(chip, "", 0, 0.5, 12, "amount");

    const toggle = () => {
      const on = button.getAttribute("aria-pressed") !== "true";
      this.#send({ do: "chip", spot, wager: wager.name, on });
    };
    button.addEventListener("click", toggle);
    button.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      toggle();
    });
    const update = onChange(([covered, [, stake, locked, level, onCredit]]) => {
      const text = stake ? stakeText(stake) : "";
      amount.textContent = text;
      amount.setAttribute("font-size", Math.min(13, 46 / (text.length + 1)));
      chip.setAttribute("class", `token ${covered ? chipColour(stake) : stake ? "ghost" : "none"}`);
      const reached = wager.by_name ? `locked, ${wager.levels[level]}` : `locked at level ${level}`;
      const notes = [text, onCredit && "on credit", locked && reached];
      const name = [`Spot ${spot} ${wager.title}`, ...notes].filter(Boolean).join(", ");
      button.setAttribute("aria-label", name);
      button.setAttribute("aria-pressed", covered);
    });
    update([false, []]);
    this.#circles.push({ spot, wager, slot, button, update });
  }

  #drawLamps(group, spot, wager) {
    const lamps = this.#lamps;
    const bulb = (lamp, x, y, r) => svg(lamps.place(group, lamp, x, y), "circle", { r, class: "bulb" });
    const progress = lamps.where({ spot, wager, signal: "progress" });
    const step = Math.min(0.5, 4.2 / progress.length);
    progress.forEach((lamp, index) => {
      const angle = (index - (progress.length - 1) / 2) * step;
      bulb(lamp, RING * Math.sin(angle), -RING * Math.cos(angle), 2.9);
    });
    lamps.where({ spot, wager, signal: "state" }).forEach((lamp, index) => {
      bulb(lamp, index ? 7 : -7, RING + 3, 4.2);
    });
  }
}
