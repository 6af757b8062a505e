// The line that answers the player. It goes when its time is up, or the table is no longer as it was.

import { byId, setText } from "../dom.js";

const LIFE_MS = 10000;
// A refusal, or the fate of a checked bet, is given this long to be read, whatever happens next.
const READING_MS = 3000;

export class Message {
  #said = null;
  #basis = "";
  #onChange;

  constructor(onChange) {
    this.#onChange = onChange;
  }

  // The names of the wagers that it refuses.
  get refused() {
    return this.#said?.taps.map(({ name }) => name) ?? [];
  }

  confirm(text, wasChecked) {
    const isBeingRead = this.#said?.taps.length && this.#age < READING_MS;
    if (wasChecked || !isBeingRead) this.#say({ text, taps: [], isHeld: wasChecked });
  }

  // Refusals in quick succession are counted together.
  refuse(posting, what, why) {
    const taps = [...(this.#age < READING_MS ? this.#said.taps : []), posting];
    const title = taps.every(({ name }) => name === posting.name) ? `${posting.title}: ` : "";
    const text = `${title}${taps.length > 1 ? `${taps.length} taps not placed` : what}. ${why}`;
    this.#say({ text, taps, isHeld: true });
  }

  clear() {
    this.#said = null;
  }

  // `basis` is all that its truth rests on.
  review(basis) {
    this.#basis = basis;
    const isOutdated = this.#said?.basis !== basis && !(this.#said?.isHeld && this.#age < READING_MS);
    if (isOutdated || this.#age >= LIFE_MS) this.clear();
  }

  // With nothing of its own to say, it gives the spot's `notices`, or else the `advice`.
  show(notices, advice) {
    const line = byId("message");
    setText(line, this.#said?.text ?? (notices.join(" ") || advice));
    line.className = this.refused.length ? "alert" : !this.#said && notices.length ? "notice" : "";
  }

  get #age() {
    return performance.now() - (this.#said?.at ?? -Infinity);
  }

  #say(said) {
    this.#said = { ...said, basis: this.#basis, at: performance.now() };
    for (const wait of [READING_MS, LIFE_MS]) setTimeout(this.#onChange, wait + 20);
  }
}
