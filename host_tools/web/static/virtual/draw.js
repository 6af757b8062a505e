// Small helpers for making elements. Text is only ever added as text.

function fill(parent, element, attributes, text) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  if (text !== undefined) element.textContent = text;
  parent?.append(element);
  return element;
}

export function svg(parent, tag, attributes = {}, text = undefined) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(parent, element, attributes, text);
}

export function html(parent, tag, attributes = {}, text = undefined) {
  return fill(parent, document.createElement(tag), attributes, text);
}

export function at(parent, x, y, attributes = {}, scale = 1) {
  return svg(parent, "g", { transform: `translate(${x} ${y}) scale(${scale})`, ...attributes });
}

export function label(parent, text, x, y, size, kind = "") {
  return svg(parent, "text", { x, y, "font-size": size, class: kind }, text);
}

/** A label that shrinks from `size` to stay within about `width`. */
export function fitted(parent, text, x, y, size, width, kind) {
  return label(parent, text, x, y, Math.min(size, (width * 1.85) / text.length), kind);
}

/** The grid that makes `count` cells largest in a room. `scale` is against a cell of `wide` by `tall`. */
export function gridOf(count, width, height, wide, tall) {
  const grids = Array.from({ length: count }, (_, index) => {
    const [columns, rows] = [index + 1, Math.ceil(count / (index + 1))];
    return { columns, rows, scale: Math.min(width / columns / wide, height / rows / tall) };
  });
  return grids.reduce((a, b) => (b.scale > a.scale ? b : a));
}

/** A rectangle about the origin. */
export function box(parent, width, height, rx, kind) {
  return svg(parent, "rect", { x: -width / 2, y: -height / 2, width, height, rx, class: kind });
}

/** Wraps `show` so that it runs only when its value has changed. */
export function onChange(show) {
  let shown;
  return (value) => {
    const text = JSON.stringify(value);
    if (text !== shown) show(value);
    shown = text;
  };
}

/** Makes a group one tab stop, with the arrow keys moving inside it. */
export function rove(elements, columns) {
  const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };
  elements.forEach((element, index) => {
    element.tabIndex = index ? -1 : 0;
    element.addEventListener("focus", () => {
      for (const other of elements) other.tabIndex = other === element ? 0 : -1;
    });
    element.addEventListener("keydown", (event) => {
      if (!(event.key in steps)) return;
      event.preventDefault();
      elements[index + steps[event.key]]?.focus();
    });
  });
}
