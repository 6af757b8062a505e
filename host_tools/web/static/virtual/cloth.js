// The furniture that every game shares: padded rail, wood and cloth.

import { svg } from "./draw.js";

export const WIDTH = 1200;

/** `outline` is the cloth's edge. The rail takes 30 units outside it. */
export function drawCloth(parent, outline) {
  for (const layer of ["leather", "seam", "wood", "brass", "cloth", "weave", "shade"]) {
    svg(parent, "path", { d: outline, class: layer });
  }
}
