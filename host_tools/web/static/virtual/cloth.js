// The furniture that every game shares: a middle, and the spots around it.

import { html } from "./draw.js";

/** Spots run counterclockwise from the dealer's right: down one end, along the front, up the other. */
export function layCloth(felt, spots, mostInFront) {
  const cloth = felt.firstElementChild;
  const [middle, left, front, right] = ["middle", "end left", "front", "end right"].map((kind) =>
    html(cloth, "div", { class: kind }),
  );
  const atAnEnd = Math.ceil(Math.max(spots - mostInFront, 0) / 2);
  const places = Array.from({ length: spots }, (_, index) => {
    const side = index < atAnEnd ? left : index < spots - atAnEnd ? front : right;
    const place = html(side, "div", { class: "spot" });
    html(place, "span", { class: "spot-number" }, index + 1);
    return place;
  });
  return { middle, places };
}
