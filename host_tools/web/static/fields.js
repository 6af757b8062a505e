// The fields of the dealer's dialog: their choices, and what they add to an order.

import { byId, dollars, element } from "./dom.js";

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

const AMOUNT = /^\$?(\d+|[1-9]\d{0,2}(,\d{3})+)(\.\d\d?)?$/;
const PIN = /^\d{4,8}$/;

// The field that a refusal from the table is about.
const BLAMED = { dollars: /minimum|maximum|too large|is \$0\.01 to/, pin: /Wrong number or PIN/, staff: /That number|supervisor's number|staff number|Whoever deals/ };

export const fieldBlamedBy = (refusal, names) => names.find((name) => BLAMED[name]?.test(refusal));

function radio([label, fields]) {
  const input = Object.assign(element("input", ""), { type: "radio", name: "wager", value: JSON.stringify(fields) });
  return element("label", "name", input, element("span", "", label));
}

export function fillFields(names, state) {
  form.reset();
  for (const name of names.filter((each) => each in CHOICES)) {
    const choices = CHOICES[name](state);
    if (name === "wager") byId("wager-list").replaceChildren(...choices.map(radio));
    else form.elements[name].replaceChildren(new Option("Choose…", ""), ...choices.map(([label, fields]) => new Option(label, JSON.stringify(fields))));
  }
}

export function showFields(names) {
  for (const field of form.querySelectorAll("[data-field]")) field.hidden = !names.includes(field.dataset.field);
}

// `secret` is for the server alone. `slip` is a field's name, and why the form cannot go as it is.
export function readFields(names) {
  const typed = new FormData(form);
  const value = (name) => (names.includes(name) ? (typed.get(name) ?? "").trim() : "");
  const fields = Object.assign({}, ...names.filter((name) => name in CHOICES).map((name) => JSON.parse(value(name) || "{}")));
  const needsPin = fields.role !== "none";
  const slips = {
    // What is confirmed must be what is sent, so nothing doubtful such as 12,50 gets that far.
    dollars: !AMOUNT.test(value("dollars")) && "Write the amount in dollars, like 100 or 12.50.",
    staff: !/^\d{1,6}$/.test(value("staff")) && "A staff number has 1 to 6 digits.",
    pin: needsPin && !PIN.test(value("pin")) && "A PIN has 4 to 8 digits.",
    again: needsPin && value("again") !== value("pin") && "The two PINs differ.",
  };
  for (const name of names) {
    const slip = name in CHOICES ? !value(name) && "Choose one." : slips[name];
    if (slip) return { slip: [name, slip] };
  }
  if (names.includes("dollars")) fields.dollars = Number(value("dollars").replace(/[$,]/g, "")).toFixed(2);
  return { fields, secret: names.includes("pin") ? { number: value("staff"), pin: value("pin") } : null };
}
