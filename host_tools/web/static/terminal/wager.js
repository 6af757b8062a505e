// One wager's card, made from its posting. It knows no wager by name.

import { byId, dollars, element, setText } from "../dom.js";
import { shortDollars } from "./chips.js";

export class WagerCard {
  constructor(posting, { addChip, bet }) {
    this.posting = posting;
    this.touchedAt = -Infinity;
    this.root = byId("wager").content.firstElementChild.cloneNode(true);
    this.root.setAttribute("aria-label", posting.title);
    this.root.classList.toggle("by-name", posting.by_name);
    this.position = this.#part(".position");
    this.position.onclick = () => addChip(this);
    this.#part(".clear").onclick = () => this.#canClear && bet(this, 0);
    this.#part(".repeat").onclick = () => this.#canRepeat && bet(this, this.wager.last.stake);

    this.#part("h2").textContent = posting.title;
    this.#part(".limits").textContent = posting.limits;
    this.#part(".rules").textContent = [...posting.rules, ...posting.notes].join(" ");
    this.#part(".pays th").textContent = posting.heading;
    this.rows = posting.pays.map(({ words, odds }) =>
      element("tr", "", element("td", "", words), element("td", "number", odds)),
    );
    for (const { name, words } of posting.legend) {
      this.#part(".legend").append(element("dt", "", name), element("dd", "", posting.by_name ? `${words} (no award)` : words));
    }
    this.#part(".pays tbody").append(...this.rows);
    this.#part(".progress").hidden = !posting.markers.length;
    this.pips = posting.has_progress ? posting.markers.map(() => element("i", "")) : [];
    this.#part(".pips").append(...this.pips);
  }

  get takesBets() {
    const { open, locked, in_chips } = this.wager;
    return open && !locked && !in_chips;
  }

  get #canClear() {
    return this.takesBets && this.wager.stake > 0;
  }

  get #canRepeat() {
    return this.takesBets && !this.wager.stake && Boolean(this.wager.last);
  }

  // `order` is the one that the table has yet to decide, if any.
  show(wager, order) {
    this.wager = wager;
    const { stake, level, last } = wager;
    const { title, levels, pays, markers } = this.posting;
    const standing = order?.isChecking ? checking(order) : this.#standing();
    setText(this.#part(".stake"), stake ? shortDollars(stake) : "");
    setText(this.#part(".standing"), standing);
    this.position.setAttribute("aria-label", `${title}, ${stake ? dollars(stake) : "no bet"}: ${standing}`);
    this.position.classList.toggle("staked", stake > 0);
    this.position.classList.toggle("open", this.takesBets);
    this.position.classList.toggle("checking", Boolean(order?.isChecking));
    this.position.setAttribute("aria-busy", Boolean(order));
    // Not `disabled`, which would take the keyboard's focus away as the button is used.
    this.#part(".clear").setAttribute("aria-disabled", Boolean(order) || !this.#canClear);
    this.#part(".repeat").setAttribute("aria-disabled", Boolean(order) || !this.#canRepeat);
    setText(this.#part(".repeat"), last ? `Repeat ${shortDollars(last.stake)}` : "Repeat");

    setText(this.#part(".level"), stake ? levels[level] : "");
    this.pips.forEach((pip, index) => pip.classList.toggle("lit", index < level));
    this.rows.forEach((row, index) =>
      row.setAttribute("aria-current", markers.length > 0 && stake > 0 && pays[index].levels.includes(level)),
    );
    setText(this.#part(".last"), last ? result(last, this.posting) : "");
    this.#part(".last").classList.toggle("won", last?.type === "settlement" && last.returned > 0);
  }

  #standing() {
    const { stake, locked, in_chips } = this.wager;
    if (in_chips) return "In chips";
    if (locked) return "In play";
    if (!this.takesBets) return "Closed";
    return stake ? "Add a chip" : "Bet here";
  }

  #part(selector) {
    return this.root.querySelector(selector);
  }
}

function checking({ stake }) {
  return stake ? `Checking ${shortDollars(stake)}` : "Checking";
}

function result({ type, stake, returned, level }, { by_name }) {
  if (type === "refund") return `Last bet: ${dollars(stake)} refunded`;
  if (type === "reversal") return "The last result was voided";
  if (!returned) return `Last bet: lost ${dollars(stake)}`;
  return `Last bet: paid ${dollars(returned)}${by_name ? ` for ${level}` : ""}`;
}
