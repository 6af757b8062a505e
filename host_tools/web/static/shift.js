// The shift's panel on the dealer's page.

import { ACTIONS } from "./actions.js";
import { byId, element, setText } from "./dom.js";
import { showLately } from "./lately.js";

export function showShift({ shift, spots }, undecided) {
  byId("shift").inert = !spots;
  if (!spots) return;
  byId("shift").hidden = byId("corrected").hidden = !shift;
  if (!shift) return;
  const isClosed = shift.barred === "table-closed";
  setText(byId("standing"), shift.bar ?? (shift.open ? "Table open" : "In play, with no shift opened"));
  byId("standing").className = `badge ${shift.bar ? "bad" : "good"}`;
  const people = `Dealer: ${shift.dealer ?? "nobody"} · Approved by: ${shift.supervisor ?? "nobody"}`;
  setText(byId("people"), shift.has_staff ? people : "");
  setText(byId("limits"), `Limits: ${shift.limits}`);
  byId("limit-list").replaceChildren(...shift.limit_sets[shift.limits].map((words) => element("li", "", words)));
  setText(byId("pending"), undecided?.isChecking ? `${ACTIONS[undecided.action].verb}: checking with the table…` : "");
  const isOffered = {
    "sign-in": shift.has_staff,
    "sign-out": shift.has_staff,
    approve: shift.has_staff,
    staff: shift.has_staff,
    "open-table": !shift.open,
    "close-table": !isClosed,
    limits: Object.keys(shift.limit_sets).length > 1,
    "set-point": shift.points.length > 0,
  };
  const isPossible = {
    "sign-out": Boolean(shift.dealer),
    refund: shift.wagers.length > 0,
    restake: shift.wagers.length > 0,
    "write-off": shift.debts.some(Boolean),
  };
  for (const button of byId("shift").querySelectorAll("button")) {
    button.hidden = isOffered[button.value] === false;
    button.disabled = Boolean(undecided) || isPossible[button.value] === false;
  }
  showLately(byId("corrections"), shift.corrections, ({ words }) => words);
}
