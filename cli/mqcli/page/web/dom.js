// Making elements. Text only ever enters the page as a text node or an attribute, never as markup.

const byId = (id) => document.getElementById(id);
const clamp = (n, low, high) => Math.min(Math.max(n, low), high);
const present = (child) => child !== null && child !== undefined && child !== false;

function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(present));
  return element;
}

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (present(value)) element.setAttribute(name, value);
  }
  return fill(element, children);
}

const html = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Something from art.svg. */
const art = (name, attributes = {}) => svg("use", { href: `#${name}`, ...attributes });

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
