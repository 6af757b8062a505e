// The lines of the dealer's lists of what has lately happened.

import { element } from "./dom.js";

const CLOCK = new Intl.DateTimeFormat("en-US", { month: "short", day: "numeric", hour: "2-digit", minute: "2-digit", second: "2-digit", hourCycle: "h23" });

export const when = (time) => (time ? CLOCK.format(time * 1000) : "undated");

export function showLately(list, entries, inWords) {
  const line = (each) =>
    element("li", "", element("time", "", when(each.time)), element("span", "name", inWords(each)), element("span", "muted", `record ${each.number}`));
  list.replaceChildren(...entries.map(line).reverse());
}
