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

/** A drawing with no text in it, `size` units square about its origin. */
export function picture(parent, size, kind) {
  const viewBox = `${-size / 2} ${-size / 2} ${size} ${size}`;
  return svg(parent, "svg", { viewBox, class: kind, "aria-hidden": true });
}

export function part(parent, kind, text = undefined) {
  return html(parent, "span", { class: kind }, text);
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
      const shown = elements.filter((each) => each.checkVisibility());
      shown[shown.indexOf(element) + steps[event.key]]?.focus();
    });
  });
}
