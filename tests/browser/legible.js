// Returns a line for each text on the page that cannot be read. See legible.py.
({ smallest, scrolls }) => {
  const SLACK = 1.5; // pixels
  const LEADING = 0.2; // the share of a line's box, above and below, that holds no ink
  const page = document.documentElement;
  const faults = new Set();
  const lines = [];

  const named = (node) => node.localName + (node.id ? `#${node.id}` : [...node.classList].map((name) => `.${name}`).join(""));
  const isShown = (node) => node.checkVisibility({ opacityProperty: true, visibilityProperty: true }) && !node.closest(".visually-hidden");
  const outX = (inner, outer) => inner.left < outer.left - SLACK || inner.right > outer.right + SLACK;
  const outY = (inner, outer) => inner.top < outer.top - SLACK || inner.bottom > outer.bottom + SLACK;
  const isEmpty = (box) => box.right - box.left <= SLACK || box.bottom - box.top <= SLACK;
  const shared = (a, b) => ({
    left: Math.max(a.left, b.left), right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top), bottom: Math.min(a.bottom, b.bottom),
  });

  function* outward(node) {
    for (; node && node !== page; node = node.parentElement) {
      yield node;
      if (getComputedStyle(node).position === "fixed") return;
    }
  }

  function checkSize(node, label) {
    let matrix = node.getScreenCTM?.();
    if (!matrix) {
      matrix = new DOMMatrix().scale(node.currentCSSZoom);
      for (const outer of outward(node)) {
        const { transform, scale } = getComputedStyle(outer);
        matrix = matrix.multiply(new DOMMatrix(transform)).scale(parseFloat(scale) || 1);
      }
    }
    const size = parseFloat(getComputedStyle(node).fontSize) * Math.hypot(matrix.c, matrix.d);
    if (size < smallest - 0.05) faults.add(`tiny: ${label} is ${size.toFixed(1)} px`);
  }

  // Returns the part of the line that is in sight.
  function checkBounds(node, line, label) {
    let seen = line;
    let scrollsX = false;
    let scrollsY = false;
    let isLoose = false;
    for (const outer of outward(node)) {
      if (outer instanceof SVGElement && outer.localName !== "svg") continue;
      const style = getComputedStyle(outer);
      if (style.display === "contents") continue;
      const box = outer.getBoundingClientRect();
      scrollsX ||= scrolls && /auto|scroll/.test(style.overflowX);
      scrollsY ||= scrolls && /auto|scroll/.test(style.overflowY);
      const isOut = (!scrollsX && outX(line, box)) || (!scrollsY && outY(line, box));
      const isFramed = ["Left", "Right"].every((side) => parseFloat(style[`border${side}Width`]));
      if (style.overflow !== "visible") {
        if (isOut) faults.add(`cut: ${label} by ${named(outer)}`);
        seen = shared(seen, box);
      } else if (isOut && isFramed && !isLoose && style.display !== "inline") {
        faults.add(`cut: ${label} runs out of ${named(outer)}`);
      }
      isLoose ||= style.position === "absolute"; // a badge may sit across a frame
    }
    const bottom = scrolls ? page.scrollHeight - scrollY : innerHeight;
    const screen = { left: 0, right: page.clientWidth, top: -scrollY, bottom };
    if (!isEmpty(seen) && (outX(seen, screen) || outY(seen, screen))) faults.add(`cut: ${label} by the screen`);
    return seen;
  }

  const root = document.querySelector(":modal") ?? document.body;
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    const node = text.parentElement;
    if (!text.data.trim() || !isShown(node)) continue;
    const label = `"${text.data.trim().slice(0, 40)}" in ${named(node)}`;
    checkSize(node, label);
    // Word by word, as the spaces at the end of a line may hang out of it.
    for (const word of text.data.matchAll(/\S+/g)) {
      const range = new Range();
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      const boxes = [...range.getClientRects()].filter((box) => box.width);
      if (boxes.length > 1 && /^\W?\$[\d,.]+\W?$/.test(word[0])) faults.add(`cut: ${label} breaks an amount`);
      for (const { left, right, top, bottom, height } of boxes) {
        const ink = { left, right, top: top + height * LEADING, bottom: bottom - height * LEADING };
        lines.push({ ...checkBounds(node, ink, label), text, label });
      }
    }
  }

  const ruler = document.createElement("canvas").getContext("2d");
  for (const field of root.querySelectorAll("select, textarea, input:not([type=checkbox], [type=radio], [type=range])")) {
    if (!isShown(field)) continue;
    checkSize(field, named(field));
    const style = getComputedStyle(field);
    const words = field.selectedOptions?.[0]?.text ?? (field.value ? "" : field.placeholder ?? "");
    ruler.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    const room = field.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
    if (ruler.measureText(words).width > room + SLACK) faults.add(`cut: "${words}" by ${named(field)}`);
  }

  const inSight = lines.filter((line) => !isEmpty(line)).sort((a, b) => a.top - b.top);
  inSight.forEach((line, index) => {
    for (let next = index + 1; inSight[next]?.top < line.bottom; next++) {
      const other = inSight[next];
      if (other.text !== line.text && !isEmpty(shared(line, other))) faults.add(`overlap: ${line.label} and ${other.label}`);
    }
  });

  if (page.scrollWidth > page.clientWidth) faults.add(`sideways: the page is ${page.scrollWidth} px wide`);
  if (!scrolls && page.scrollHeight > innerHeight) faults.add(`scrolls: the page is ${page.scrollHeight} px high`);
  if (!lines.length) faults.add("empty: the page shows no text");
  return [...faults];
}
