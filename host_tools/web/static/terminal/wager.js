// One wager's card, made from its posting. It knows no wager by name.

import { byId, dollars, element, setText } from "../dom.js";
import { shortDollars } from "./chips.js";
import { Terms } from "./terms.js";

const MOST_PIPS = 12;
const SHORT_AMOUNT = "$10,000".length;
// Clear and Repeat share a button, so a double tap must not do one and then the other.
const DOUBLE_TAP_MS = 500;

export class WagerCard {
  #actedAt = -Infinity;

  constructor(posting, { addChip, setStake }) {
    this.posting = posting;
    this.root = byId("wager").content.firstElementChild.cloneNode(true);
    this.root.setAttribute("aria-label", posting.title);
    this.position = this.#part(".position");
    this.position.onclick = () => addChip(this);
    this.#part(".action").onclick = ({ timeStamp }) => {
      if (!this.#canAct || timeStamp - this.#actedAt < DOUBLE_TAP_MS) return;
      this.#actedAt = timeStamp;
      setStake(this, this.wager.stake ? 0 : this.wager.last.stake);
    };

    this.posted = new Terms(posting);
    this.#part(".posted").append(this.posted.root);
    this.opened = new Terms(posting);
    this.#part(".title").textContent = posting.title;
    this.#part(".title").onclick = () => this.#openTerms();
    this.#part(".limits").textContent = posting.limits;
    const hasPips = posting.has_progress && posting.markers.length <= MOST_PIPS;
    this.pips = hasPips ? posting.markers.map(() => element("i", "")) : [];
    this.#part(".pips").append(...this.pips);
  }

  // Why it takes no bet now, if it does not.
  get bar() {
    const { open, locked, in_chips } = this.wager;
    if (in_chips) return "That bet was made with chips. Ask the dealer.";
    return open && !locked ? null : "It is not taking bets now.";
  }

  get #canAct() {
    return !this.bar && Boolean(this.wager.stake || this.wager.last);
  }

  // `order` is the one that the table has yet to decide, if any.
  show(wager, order, isRefused) {
    this.wager = wager;
    const { stake, level, last, news } = wager;
    const { title, levels, limits, markers, by_name } = this.posting;
    const standing = order?.isChecking ? checking(order) : isRefused ? "✕ Tap refused" : this.#standing();
    setText(this.#part(".stake"), stake ? shortDollars(stake) : "");
    setText(this.#part(".standing"), standing);
    this.position.setAttribute("aria-label", `${title}, ${stake ? dollars(stake) : limits}: ${standing}`);
    this.position.classList.toggle("staked", stake > 0);
    this.position.classList.toggle("open", !this.bar);
    this.position.classList.toggle("refused", isRefused);
    this.position.classList.toggle("checking", Boolean(order?.isChecking));
    this.position.setAttribute("aria-busy", Boolean(order));

    const again = !stake && last ? shortDollars(last.stake) : "";
    setText(this.#part(".verb"), again ? "Repeat" : "Clear");
    setText(this.#part(".action .amount"), again);
    this.#part(".action .amount").classList.toggle("spare", again.length > SHORT_AMOUNT);
    // Not `disabled`, which would take the keyboard's focus away as the button is used.
    this.#part(".action").setAttribute("aria-disabled", !this.#canAct);

    setText(this.#part(".level"), stake && markers.length ? levels[level] : "");
    this.pips.forEach((pip, index) => pip.classList.toggle("lit", index < level));
    this.posted.show(wager);
    this.opened.show(wager);
    const hasWon = Boolean(news) && !stake && last?.type === "settlement" && last.returned > 0;
    setText(this.#part(".news"), news);
    const marker = hasWon && by_name && markers.find(({ name }) => name === last.level);
    setText(this.#part(".marker"), marker ? ` for ${marker.words}` : "");
    this.#part(".last").classList.toggle("won", hasWon);
  }

  #standing() {
    const { stake, locked, in_chips } = this.wager;
    if (in_chips) return "In chips";
    if (locked) return "In play";
    if (this.bar) return "Closed";
    return stake ? "Add a chip" : "Bet here";
  }

  #openTerms() {
    setText(byId("terms-title"), this.posting.title);
    byId("terms").querySelector(".scroll").replaceChildren(this.opened.root);
    byId("terms").showModal();
  }

  #part(selector) {
    return this.root.querySelector(selector);
  }
}

function checking({ stake }) {
  return stake ? `Checking ${shortDollars(stake)}` : "Checking";
}
