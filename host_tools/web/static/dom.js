// Small helpers that the pages share. Text is only ever set as text.

export const byId = (id) => document.getElementById(id);

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

// A screen reader repeats a live region each time that it is written, changed or not.
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

export function dollars(cents) {
  const size = Math.abs(cents);
  const whole = Math.floor(size / 100).toLocaleString("en-US");
  return `${cents < 0 ? "-" : ""}$${whole}.${String(size % 100).padStart(2, "0")}`;
}

export const amount = (cents) => element("span", "amount", dollars(cents));

// `kind` is "good", "warn" or "bad", and each has a sign of its own.
export const badge = (kind, words) => element("span", `badge ${kind}`, words);
