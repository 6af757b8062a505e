// A page's orders, from their sending until the table has decided them. They outlast a lost socket
// and a reload. None is ever sent twice: one with no answer is checked against the table's records.

import { connect } from "./socket.js";

const PATIENCE_MS = 2000;

export const newId = () => Math.random().toString(36);

export class Orders {
  #socket;
  #store;
  #handlers;
  #undecided; // each is { id, message, isChecking }
  #asked = new Map(); // by id
  #seen = null; // the table's last record and its stamp, while it is in reach

  // `onState` gets each state, or null when the server is lost. `onChecking` gets an order's message.
  // `onDecided` gets that, its answer, and whether it was checked. A `refused` order can never land.
  constructor(path, store, handlers) {
    this.#store = `orders ${store}`;
    this.#handlers = handlers;
    const kept = JSON.parse(sessionStorage.getItem(this.#store)) ?? [];
    this.#undecided = kept.map((order) => ({ ...order, isChecking: true }));
    this.#socket = connect(path, {
      onMessage: (message) => (message.type === "answer" ? this.#answered(message) : this.#shown(message)),
      onStamp: (stamp) => this.#stamped(stamp),
      onStatus: (isOpen) => isOpen || this.#lost(),
    });
  }

  get undecided() {
    return this.#undecided.map(({ message, isChecking }) => ({ ...message, isChecking }));
  }

  // Returns whether it left. A `secret` is posted to its `path`, and is neither kept nor checked with.
  place(fields, secret = null, path = "") {
    const order = { id: newId(), message: { ...fields, ...this.#seen }, isChecking: false };
    if (!this.#seen) return false;
    if (secret) {
      fetch(path, { method: "POST", body: new URLSearchParams({ ...secret, order: JSON.stringify(order.message) }) })
        .then((response) => response.json())
        .then((answer) => this.#answered({ ...answer, id: order.id }), () => this.#doubt(order));
    } else if (!this.#socket.send({ ...order.message, id: order.id })) return false;
    this.#keep([...this.#undecided, order]);
    setTimeout(() => this.#doubt(order), PATIENCE_MS);
    return true;
  }

  // For a request that moves no money, and so is never checked.
  ask(message) {
    const id = newId();
    this.#asked.set(id, message);
    return this.#socket.send({ ...message, id });
  }

  #shown(state) {
    this.#seen = state.stamp ? { after: state.number, stamp: state.stamp } : null;
    this.#handlers.onState(state);
  }

  #stamped(stamp) {
    if (!this.#seen) return;
    this.#seen = { ...this.#seen, stamp };
    for (const { id, message, isChecking } of this.#undecided) {
      if (isChecking) this.#socket.send({ ...message, id, check: true });
    }
  }

  #answered(answer) {
    const asked = this.#asked.get(answer.id);
    if (this.#asked.delete(answer.id)) return this.#handlers.onDecided(asked, answer, false);
    const order = this.#undecided.find(({ id }) => id === answer.id);
    if (!order) return;
    if (answer.undecided) return this.#doubt(order);
    this.#keep(this.#undecided.filter((each) => each !== order));
    this.#handlers.onDecided(order.message, answer, order.isChecking);
  }

  #lost() {
    this.#seen = null;
    for (const order of this.#undecided) this.#doubt(order);
    this.#handlers.onState(null);
  }

  #doubt(order) {
    if (order.isChecking || !this.#undecided.includes(order)) return;
    order.isChecking = true;
    this.#handlers.onChecking(order.message);
  }

  #keep(orders) {
    this.#undecided = orders;
    sessionStorage.setItem(this.#store, JSON.stringify(orders));
  }
}
