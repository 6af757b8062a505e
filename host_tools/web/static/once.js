// On a page that loads this, the second half of a double Enter or a double click does nothing.

export const DOUBLE_TAP_MS = 500;

let enteredAt = -Infinity;

function drop(event) {
  event.preventDefault();
  event.stopPropagation();
}

addEventListener("keydown", (event) => {
  const isEnter = event.key === "Enter";
  if (isEnter && (event.repeat || event.timeStamp - enteredAt < DOUBLE_TAP_MS)) drop(event);
  enteredAt = isEnter ? event.timeStamp : -Infinity;
}, true);
addEventListener("input", () => (enteredAt = -Infinity), true);
addEventListener("click", (event) => event.detail > 1 && event.target.closest("button") && drop(event), true);
