// The betting circles: a sensor each, with its state lamps below and its progress around it.

import { html, onChange, part, picture, rove, svg } from "./draw.js";
import { chipColour, drawChip, stakeText } from "./pieces.js";

const SIZE = 64;
const RADIUS = 25;
const RING = 29.5;
const FITS_A_CHIP = 4; // characters; a longer stake lies on a plaque across it
const SPOTS_IN_A_SLOT = 16;

export const wagerOf = (slot) => Math.floor(slot / SPOTS_IN_A_SLOT);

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

  drawSpot(parent, spot) {
    const row = html(parent, "div", { class: "circles" });
    this.#plan.wagers.forEach((wager, index) => {
      this.#drawCircle(row, spot, wager, index * SPOTS_IN_A_SLOT + spot - 1);
    });
  }

  /** Call this once every spot is drawn, with how many circles each has on show. */
  takeKeys(across) {
    rove(this.#circles.map((circle) => circle.button), across);
  }

  showOnly(shown) {
    for (const { spot, wager, button } of this.#circles) {
      button.hidden = wager !== shown;
      button.tabIndex = spot === 1 ? 0 : -1;
    }
  }

  /** `standing` is the table's own list of wagers, which is empty while the host is away. */
  show(chips, standing) {
    for (const { spot, wager, slot, update } of this.#circles) {
      const covered = chips.some((chip) => chip[0] === spot && chip[1] === wager.name);
      update([covered, standing.find((each) => each[0] === slot) ?? []]);
    }
  }

  #drawCircle(row, spot, wager, slot) {
    const button = html(row, "button", { type: "button", class: "sensor", "data-sensor": `${spot} ${wager.name}` });
    const drawing = picture(button, SIZE, "");
    svg(drawing, "circle", { r: RADIUS, class: "circle" });
    this.#drawLamps(drawing, spot, wager.name);
    const chip = svg(drawing, "g");
    drawChip(chip, RADIUS - 1);
    const words = part(button, "");
    button.addEventListener("click", () => this.#send({ do: "chip", spot, wager: wager.name }));

    const update = onChange(([covered, [, stake, locked, level, onCredit]]) => {
      const text = stake ? stakeText(stake) : "";
      chip.setAttribute("class", `token ${covered ? chipColour(stake) : stake ? "ghost" : "none"}`);
      words.textContent = text || (covered ? "" : wager.circle.join("\n"));
      words.className = !text ? "words" : text.length > FITS_A_CHIP ? "amount plaque" : "amount";
      const reached = wager.by_name ? `locked, ${wager.levels[level]}` : `locked at level ${level}`;
      const notes = [text, onCredit && "on credit", locked && reached];
      const name = [`Spot ${spot} ${wager.title}`, ...notes].filter(Boolean).join(", ");
      button.setAttribute("aria-label", name);
      button.setAttribute("aria-pressed", covered);
    });
    update([false, []]);
    this.#circles.push({ spot, wager, slot, button, update });
  }

  #drawLamps(drawing, spot, wager) {
    const lamps = this.#lamps;
    const bulb = (lamp, cx, cy, r) => lamps.wire(svg(drawing, "circle", { cx, cy, r, class: "bulb" }), lamp);
    const progress = lamps.where({ spot, wager, signal: "progress" });
    const step = Math.min(0.5, 4.2 / progress.length);
    progress.forEach((lamp, index) => {
      const angle = (index - (progress.length - 1) / 2) * step;
      bulb(lamp, RING * Math.sin(angle), -RING * Math.cos(angle), 2.6);
    });
    lamps.where({ spot, wager, signal: "state" }).forEach((lamp, index) => {
      bulb(lamp, index ? 7 : -7, RING + 3, 4.6);
    });
  }
}
