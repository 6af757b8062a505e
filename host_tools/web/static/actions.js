// What each of the dealer's dialogs asks and says. `review` words a correction for its confirmation,
// `done` words the table's record, and `after` is what is then left to do.
// `restsOn` is the part of the state that the question is about: once that changes, it is withdrawn.

import { byId, dollars } from "./dom.js";
import { when } from "./lately.js";

const cashDone = ({ type, amount }) =>
  `${type === "buy-in" ? "Added" : amount < 0 ? "Collect" : "Pay the player"} ${dollars(Math.abs(amount))}`;
const wagerOf = ({ spot, wager }, { shift }) => shift.wagers.find((each) => each.spot === spot && each.wager === wager);
const typed = (order) => dollars(Math.round(order.dollars * 100));
const overTheKey = ({ key_over }) => (key_over ? ` More than ${dollars(key_over)} needs the supervisor.` : "");
const itsWagers = ({ spot }, { period, shift }) => [period, shift.wagers.filter((each) => each.spot === spot)];
const isOpen = (_, { shift }) => shift.open;
const ON_THE_DISPLAY = "The table's display says if there are chips to move.";

export const ACTIONS = {
  "buy-in": {
    verb: "Buy in",
    fields: ["dollars"],
    detail({ spot }, state) {
      const { left_over } = state.spots[spot - 1];
      const warning = left_over
        ? `Warning: ${dollars(left_over)} staked before the last cash-out is still in play. Its win would go to whoever buys in now. `
        : "";
      return `${warning}Count the money, then add it to spot ${spot}'s credits.${overTheKey(state)}`;
    },
    done: cashDone,
  },
  "cash-out": {
    verb: "Cash out",
    restsOn: ({ spot }, { spots }) => spots[spot - 1].balance,
    detail({ spot, seen }, state) {
      const { staked } = state.spots[spot - 1];
      if (seen < 0) return `A void took back a win that was already spent or cashed out. The player owes ${dollars(-seen)}.`;
      const live = staked ? ` Its ${dollars(staked)} of wagers stay in play.` : "";
      return `It has ${dollars(seen)}.${live}${overTheKey(state)}`;
    },
    done: cashDone,
  },
  pair: {
    verb: "Pair",
    isUnrecorded: true,
    detail: () =>
      `Open ${location.origin}/terminal on its screen, and enter this within ${byId("result").dataset.codeMinutes} minutes.`,
  },
  revoke: {
    verb: "Revoke",
    isUnrecorded: true,
    restsOn: ({ spot }, { spots }) => spots[spot - 1].paired,
    detail: () => "Its terminal stops at once. Its credits and wagers stay.",
  },
  "sign-in": {
    verb: "Sign in",
    fields: ["staff", "pin"],
    detail: (_, { shift }) => (shift.dealer ? `This relieves dealer ${shift.dealer}.` : "Who is dealing?"),
  },
  "sign-out": { verb: "Sign out", restsOn: (_, { shift }) => shift.dealer, detail: (_, { shift }) => `Dealer ${shift.dealer} stops dealing.` },
  approve: { verb: "Approve", fields: ["staff", "pin"], detail: () => "Turn the key first. This lasts until it is turned off." },
  staff: {
    verb: "Change the roster",
    fields: ["staff", "role", "pin", "again"],
    detail: () => "A number that is on the roster gets the new role and PIN. Taking one off needs no PIN.",
  },
  "open-table": { verb: "Open table", restsOn: isOpen, detail: () => "This begins a shift." },
  "close-table": { verb: "Close table", restsOn: isOpen, detail: () => "This ends the shift. No wager may be live, and nothing due." },
  limits: {
    verb: "Change limits",
    fields: ["limits"],
    detail: () => "They hold for wagers placed from now on.",
    review: ({ limits }) => `Use the ${limits} limits`,
    warning: ({ limits }, { shift }) => shift.limit_sets[limits].join("\n"),
  },
  refund: {
    verb: "Refund",
    restsOn: itsWagers,
    fields: ["wager", "reason"],
    detail: () => "This cancels one live wager.",
    after: ON_THE_DISPLAY,
    review(order, state) {
      const { title, stake, bonus } = wagerOf(order, state);
      return `Refund ${dollars(stake)} of ${title}${bonus ? `, and its ${dollars(bonus)} bonus,` : ""} to spot ${order.spot}`;
    },
  },
  restake: {
    verb: "Restake",
    restsOn: itsWagers,
    fields: ["wager", "dollars", "reason"],
    detail: () => "Give the whole stake as it should be.",
    after: ON_THE_DISPLAY,
    review: (order, state) =>
      `Change spot ${order.spot}'s ${wagerOf(order, state).title} from ${dollars(order.seen)} to ${typed(order)}`,
  },
  "set-point": {
    verb: "Set point",
    restsOn: (_, { period, headline }) => [period, headline],
    fields: ["point", "reason"],
    detail: (_, { headline }) => `The table shows ${headline}. This settles nothing.`,
    review: ({ point }) => `Set the point ${point === "off" ? "off" : `to ${point}`}`,
  },
  "write-off": {
    verb: "Write off",
    restsOn: (_, { shift }) => shift.debts,
    fields: ["debtor", "reason"],
    detail: () => "The house gives up all that a spot owes.",
    review: ({ spot, seen }) => `Write off spot ${spot}'s debt of ${dollars(seen)}`,
  },
  "hand-pay": {
    verb: "Hand pay",
    fields: ["spot", "dollars", "reason"],
    detail: () => "Money paid outside the rules. Hand it over once the table has recorded it.",
    review: (order) => `Pay spot ${order.spot} ${typed(order)} by hand`,
    warning({ spot }, { shift }) {
      const last = shift.corrections.findLast((each) => each.type === "hand-pay" && each.spot === spot);
      return last && `A hand pay of ${dollars(last.amount)} is already recorded for it (${when(last.time)}, record ${last.number}).`;
    },
    done: ({ amount, number }) => `Pay the player ${dollars(amount)} (record ${number})`,
  },
};
