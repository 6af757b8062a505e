// The card picker. The table decides whether the cards will do.

import { html, rove } from "./draw.js";
import { cardFace } from "./pieces.js";

const HAND_SIZES = [4, 2, 1];
const CARDS = 7;
const RANKS = 13;

function cardButton(parent, card) {
  const { rank, suit, name, colour } = cardFace(card);
  const attributes = { type: "button", class: `pick ${colour}`, "aria-label": name };
  return html(parent, "button", { ...attributes, "data-pick": card }, `${rank}\n${suit}`);
}

/** `ask` sends an action, and resolves to the table's refusal or null. */
export function setUpPicker(deck, ask) {
  const dialog = document.getElementById("picker");
  const seat = document.getElementById("picker-seat");
  const submit = document.getElementById("picker-enter");
  const note = document.getElementById("picker-note");
  const holders = [...dialog.querySelectorAll(".hand div")];
  let picked = [];

  const hands = () => {
    const rest = [...picked];
    return HAND_SIZES.map((size) => rest.splice(0, size));
  };
  // A row for each suit, aces first, and then the joker.
  const bySuit = [..."shdc"].flatMap((suit) => deck.filter((card) => card[1] === suit).reverse());
  const buttons = [...bySuit, deck.at(-1)].map((card) => {
    const button = cardButton(document.getElementById("deck"), card);
    button.addEventListener("click", () => toggle(card));
    return button;
  });
  rove(buttons, RANKS);

  function show() {
    for (const button of buttons) {
      button.setAttribute("aria-pressed", picked.includes(button.dataset.pick));
    }
    hands().forEach((cards, index) => {
      holders[index].replaceChildren();
      for (const card of cards) {
        const button = cardButton(holders[index], card);
        button.tabIndex = -1;
        button.addEventListener("click", () => toggle(card));
      }
    });
    submit.disabled = picked.length < CARDS;
  }

  function toggle(card) {
    note.textContent = "";
    if (picked.includes(card)) picked = picked.filter((each) => each !== card);
    else if (picked.length < CARDS) picked.push(card);
    show();
  }

  submit.addEventListener("click", async () => {
    note.textContent = "";
    const cards = hands().map((hand) => hand.join(" "));
    submit.disabled = true;
    const refusal = await ask({ do: "hand", seat: seat.value, cards: cards.join(" / ") });
    show();
    if (refusal) {
      note.textContent = `Refused: ${refusal}`;
      return;
    }
    picked = [];
    show();
    seat.selectedIndex = (seat.selectedIndex + 1) % seat.length;
    dialog.close();
  });
  document.getElementById("picker-cancel").addEventListener("click", () => dialog.close());
  document.getElementById("pick-cards").addEventListener("click", () => {
    note.textContent = "";
    dialog.showModal();
  });
  show();
}
