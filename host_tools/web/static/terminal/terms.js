// A wager's paytable and rules, with the line that a live bet has reached.

import { byId, element } from "../dom.js";

export class Terms {
  constructor(posting) {
    this.posting = posting;
    this.root = byId("wager-terms").content.firstElementChild.cloneNode(true);
    const part = (selector) => this.root.querySelector(selector);
    part("th").textContent = posting.heading;
    part(".rules").textContent = [`Bets are ${posting.limits}.`, ...posting.rules].join(" ");
    // Above the pays, so that a small screen shows the cap without scrolling.
    part(".notes").textContent = posting.notes.join(" ");
    this.rows = posting.pays.map(({ words, odds }) =>
      element("tr", "", element("td", "", words), element("td", "number", odds)),
    );
    part("tbody").append(...this.rows);
    for (const { name, words } of posting.legend) {
      part(".legend").append(element("dt", "name", posting.by_name ? "No award" : name), element("dd", "", words));
    }
  }

  show({ stake, level }) {
    const { markers, pays } = this.posting;
    this.rows.forEach((row, index) =>
      row.setAttribute("aria-current", markers.length > 0 && stake > 0 && pays[index].levels.includes(level)),
    );
  }
}
