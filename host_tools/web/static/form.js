// Posts the page's one form aside, so that a refusal leaves all that was typed, passwords too.

import { clearMistakes, showMistake } from "./mistakes.js";
import "./once.js";

const form = document.querySelector("main form");
let isPosting = false;

async function post() {
  const response = await fetch(location.href, { method: "POST", body: new URLSearchParams(new FormData(form)) });
  if (response.redirected) return location.assign(response.url);
  const answer = new DOMParser().parseFromString(await response.text(), "text/html");
  const mistake = answer.querySelector(".mistake:not(:empty)");
  const isBeside = mistake && document.getElementById(mistake.id);
  refuse(isBeside ? mistake.id.replace("-mistake", "") : "form", (mistake ?? answer.querySelector("h1") ?? answer.body).textContent);
}

function refuse(name, words) {
  isPosting = false;
  showMistake(form, name, words);
}

form.oninput = () => clearMistakes(form);
form.onsubmit = (event) => {
  event.preventDefault();
  if (isPosting) return;
  isPosting = true;
  clearMistakes(form);
  post().catch(() => refuse("form", "The server did not answer. Try again."));
};
// The Back button may bring this page back as it was left.
addEventListener("pageshow", () => (isPosting = false));
