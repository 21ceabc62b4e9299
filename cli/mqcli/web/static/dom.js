// Making elements. Text only ever enters the page as a text node or an attribute, never as markup.

const byId = (id) => document.getElementById(id);
const clamp = (n, low, high) => Math.min(Math.max(n, low), high);
const present = (child) => child !== null && child !== undefined && child !== false;

function append(element, children) {
  for (const child of children) {
    if (Array.isArray(child)) append(element, child);
    else if (present(child)) element.append(child);
  }
  return element;
}

function fill(element, ...children) {
  element.replaceChildren();
  return append(element, children);
}

/** Leaves the element alone if it says this already, so that nothing is laid out again. */
function write(element, text) {
  if (element.textContent !== String(text)) element.textContent = text;
}

function build(element, attributes, children = []) {
  for (const name in attributes) {
    if (present(attributes[name])) element.setAttribute(name, attributes[name]);
  }
  return append(element, children);
}

const html = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const artwork = new Map([...document.querySelectorAll("[data-art]")].map((each) => [each.dataset.art, each]));

/** A copy of something in art.svg. Copies are styled much faster than `<use>` elements. */
const art = (name, attributes = {}) => build(artwork.get(name).cloneNode(true), attributes);

/** A drawing to stand among text, showing a square of this size about the origin. */
function picture(className, size, ...children) {
  const viewBox = `${-size / 2} ${-size / 2} ${size} ${size}`;
  return svg("svg", { class: className, viewBox, "aria-hidden": "true" }, children);
}

const icon = (name, className = "") => picture(`icon ${className}`, 24, art(name));

/** Wraps `draw` so that it runs only when an argument is not the one that it had last time. */
function whenChanged(draw) {
  let last;
  return (...now) => {
    if (last?.length === now.length && now.every((each, index) => each === last[index])) return;
    last = now;
    draw(...now);
  };
}

/** Returns a function that shows a list in `parent`, drawing only the items that were not there before. */
function keptList(parent, keyOf, draw) {
  let shown = [];
  return (items) => {
    const spare = Map.groupBy(shown, ({ key }) => key);
    shown = items.map((item) => spare.get(keyOf(item))?.shift() ?? { key: keyOf(item), element: draw(item) });
    for (const { element } of [...spare.values()].flat()) element.remove();
    let next = parent.firstChild;
    for (const { element } of shown) {
      if (element === next) next = next.nextSibling;
      else parent.insertBefore(element, next);
    }
  };
}
