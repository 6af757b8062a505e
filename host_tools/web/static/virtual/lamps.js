// The felt's lamps. Each shows three bytes of a strip, and nothing else lights it.

import { part } from "./draw.js";

export class Lamps {
  #wired;
  #drawn = [];

  constructor(wired) {
    this.#wired = wired;
  }

  /** The lamps that have these fields, in the order of their bits. */
  where(fields) {
    const wanted = Object.entries(fields);
    return this.#wired.filter((lamp) => wanted.every(([name, value]) => lamp[name] === value));
  }

  /** Makes the element show the lamp. While it is lit, it has the class `lit`, and `--light`. */
  wire(element, lamp) {
    const words = [lamp.spot && `spot ${lamp.spot}:`, lamp.wager, lamp.signal, lamp.label];
    element.dataset.lamp = words.filter(Boolean).join(" ");
    this.#drawn.push({ lamp, element, shown: "" });
    return element;
  }

  /** A lamp that bears its name, and tells a screen reader when it is lit. */
  named(parent, lamp, kind, name) {
    const element = this.wire(part(parent, `lamp ${kind}`), lamp);
    part(element, "legend", name);
    part(element, "when-lit visually-hidden", " lit");
    return element;
  }

  show(strips) {
    for (const each of this.#drawn) {
      const sent = strips[each.lamp.strip].slice(each.lamp.pixel * 6, each.lamp.pixel * 6 + 6);
      if (sent === each.shown) continue;
      each.shown = sent;
      const [green, red, blue] = [0, 2, 4].map((i) => parseInt(sent.slice(i, i + 2) || "0", 16));
      // An LED at a tenth of its current is bright, and a screen's pixel at a tenth is not.
      const peak = Math.max(red, green, blue);
      each.element.classList.toggle("lit", peak > 0);
      if (!peak) continue;
      const colour = [red, green, blue].map((level) => Math.round((level * 255) / peak));
      each.element.style.setProperty("--light", `rgb(${colour.join(" ")})`);
    }
  }
}
