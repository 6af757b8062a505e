// A mistake's words stand beside its field, until something is typed.

import { byId, setText } from "./dom.js";

export function clearMistakes(form) {
  for (const each of form.querySelectorAll(".mistake")) setText(each, "");
  for (const each of form.querySelectorAll("[aria-invalid]")) each.removeAttribute("aria-invalid");
}

export function showMistake(form, name, words) {
  setText(byId(`${name}-mistake`), words);
  const field = form.querySelector(`[name="${name}"]`);
  field?.setAttribute("aria-invalid", "true");
  field?.focus();
  byId(`${name}-mistake`).scrollIntoView({ block: "nearest" });
}
