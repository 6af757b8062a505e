// The chips: one is chosen, and any can be dragged by mouse, pen or finger.

import { dollars, element } from "../dom.js";

const DRAG_PIXELS = 10;

export const shortDollars = (cents) => dollars(cents).replace(/\.00$/, "");

export class ChipTray {
  // `onDrop` is given the element on which the chosen chip was let go.
  constructor(root, onDrop) {
    this.root = root;
    this.onDrop = onDrop;
    this.chosen = 0;
  }

  fill(values, first) {
    this.root.replaceChildren(...values.map((cents) => this.#chip(cents)));
    this.#choose(this.root.children[values.indexOf(first)]);
  }

  #chip(cents) {
    const chip = element("button", "chip", shortDollars(cents));
    chip.value = cents;
    chip.onclick = () => this.#choose(chip);
    chip.onpointerdown = (event) => event.button === 0 && this.#drag(chip, event);
    return chip;
  }

  #choose(chip) {
    this.chosen = Number(chip.value);
    for (const each of this.root.children) each.setAttribute("aria-pressed", each === chip);
  }

  #drag(chip, start) {
    if (chip.onpointermove) return;
    const ghost = element("button", "chip ghost", chip.textContent);
    ghost.value = chip.value;
    ghost.inert = true;
    this.#choose(chip);
    chip.setPointerCapture(start.pointerId);
    chip.onpointermove = ({ clientX, clientY }) => {
      const distance = Math.hypot(clientX - start.clientX, clientY - start.clientY);
      if (!ghost.isConnected && distance > DRAG_PIXELS) document.body.append(ghost);
      ghost.style.left = `${clientX}px`;
      ghost.style.top = `${clientY}px`;
    };
    chip.onpointerup = chip.onpointercancel = ({ type, clientX, clientY }) => {
      const isDropped = ghost.isConnected && type === "pointerup";
      ghost.remove();
      chip.onpointermove = chip.onpointerup = chip.onpointercancel = null;
      if (!isDropped) return;
      this.#choose(chip);
      this.onDrop(document.elementFromPoint(clientX, clientY));
    };
  }
}
