// The fields of the dealer's dialog: their choices, and what they add to an order.

import { byId, dollars } from "./dom.js";

const form = byId("form");

// Each choice is its label, and the order's fields that it gives.
const CHOICES = {
  wager: ({ shift }) =>
    shift.wagers.map(({ spot, wager, title, stake }) => [`Spot ${spot}, ${title}, ${dollars(stake)}`, { spot, wager, seen: stake }]),
  debtor: ({ shift }) =>
    shift.debts.flatMap((seen, at) => (seen ? [[`Spot ${at + 1} owes ${dollars(seen)}`, { spot: at + 1, seen }]] : [])),
  spot: ({ spots }) => spots.map((_, at) => [`Spot ${at + 1}`, { spot: at + 1 }]),
  point: ({ shift }) => shift.points.map((point) => [point, { point }]),
  limits: ({ shift }) => Object.keys(shift.limit_sets).map((limits) => [limits, { limits }]),
  reason: ({ shift }) => shift.reasons.map((reason) => [reason.replace("-", " "), { reason }]),
  role: () => ["dealer", "supervisor", "none"].map((role) => [role === "none" ? "off the roster" : role, { role }]),
};

export function fillFields(names, state) {
  form.reset();
  for (const name of names.filter((each) => each in CHOICES)) {
    const options = CHOICES[name](state).map(([label, fields]) => new Option(label, JSON.stringify(fields)));
    form.elements[name].replaceChildren(new Option("Choose…", ""), ...options);
  }
}

export function showFields(names) {
  for (const field of form.querySelectorAll("input, select")) {
    field.closest("label").hidden = field.disabled = !names.includes(field.name);
  }
}

// `secret` is for the server alone, and `slip` is why the form cannot go as it is.
export function readFields(names, isReviewed) {
  const value = (name) => (names.includes(name) ? form.elements[name].value.trim() : "");
  const fields = Object.assign({}, ...names.filter((name) => name in CHOICES).map((name) => JSON.parse(value(name))));
  if (names.includes("dollars")) fields.dollars = value("dollars");
  if (isReviewed && names.includes("dollars")) {
    // What is confirmed must be what is sent, so nothing doubtful such as 12,50 gets that far.
    if (!/^\$?(\d{1,7}|\d{1,3}(,\d{3}){1,2})(\.\d\d?)?$/.test(fields.dollars)) {
      return { slip: "Write the amount in dollars, like 100 or 12.50." };
    }
    fields.dollars = Number(fields.dollars.replace(/[$,]/g, "")).toFixed(2);
  }
  if (names.includes("again") && value("again") !== value("pin")) return { slip: "The two PINs differ." };
  return { fields, secret: names.includes("pin") ? { number: value("staff"), pin: value("pin") } : null };
}
