// The controls of the form. Each shows one property of an object, and writes it back as it is changed.

/** @import { Child } from "../components/dom.js" */
import { fill, html, icon, iconButton } from "../components/dom.js";
import { say } from "../components/glossary.js";

/** @type {(label: string, control: HTMLElement, className?: string) => HTMLElement} */
export const labelled = (label, control, className = "") =>
  html("label", { class: `field ${className}` }, html("span", {}, label), control);

/** @type {<Key extends string>(owner: Record<Key, string>, key: Key, label: string, most: number) => HTMLElement} */
export const textField = (owner, key, label, most) => {
  const input = html("input", { value: owner[key], maxlength: most, autocomplete: "off" });
  input.addEventListener("input", () => {
    owner[key] = input.value;
  });
  return labelled(label, input, "wide");
};

/**
 * A list to choose from. It is a phone's own picker, which also has the minus that its number pad lacks.
 * @template {string} Key
 * @template Value
 * @param {Record<Key, Value>} owner
 * @param {Key} key
 * @param {string} label
 * @param {[NoInfer<Value>, string][]} choices If the value is not among them, it becomes the first.
 */
export function choiceField(owner, key, label, choices, className = "") {
  const select = html("select", {}, ...choices.map(([, text]) => html("option", {}, text)));
  const take = () => {
    owner[key] = choices[select.selectedIndex][0];
  };
  select.selectedIndex = Math.max(0, choices.map(([value]) => value).indexOf(owner[key]));
  select.addEventListener("change", take);
  take();
  return labelled(label, select, className);
}

/** @type {(low: number, high: number) => [number, string][]} */
export const range = (low, high) =>
  Array.from({ length: high - low + 1 }, (_, index) => [low + index, `${low + index}`]);

/** @type {(high: number, none?: string) => [number | null, string][]} */
export const noneOrUpTo = (high, none = "–") => [[null, none], ...range(1, high)];

/**
 * Entries that can be added and removed.
 * @template Entry
 * @param {Entry[]} entries
 * @param {object} how
 * @param {string} how.add What the button that adds one says.
 * @param {number} how.most
 * @param {number} [how.least]
 * @param {() => Entry} how.make
 * @param {(entry: Entry) => Child} how.draw
 */
export function listField(entries, { add, most, least = 0, make, draw }) {
  const list = html("div", { class: "entry-list" });

  /** @param {Entry} entry */
  const row = (entry) => {
    const remove = () => changed(() => entries.splice(entries.indexOf(entry), 1), entries.length - 1);
    const removable = entries.indexOf(entry) >= least;
    const fields = html("div", { class: "fields" }, draw(entry));
    return html(
      "div",
      { class: "entry" },
      fields,
      removable && iconButton("cross", say("dispute.remove"), remove),
    );
  };

  function show() {
    const more = html("button", { type: "button", class: "button" }, icon("plus"), add);
    more.addEventListener("click", () => changed(() => entries.push(make()), entries.length));
    return fill(list, entries.map(row), entries.length < most && more);
  }

  /** @type {(change: () => unknown, focused: number) => void} */
  function changed(change, focused) {
    change();
    const next = show().children[focused];
    // Not its first field: that would bring up a phone's keyboard unasked.
    if (next instanceof HTMLElement) {
      if (next.tabIndex < 0) next.tabIndex = -1;
      next.focus();
    }
    list.dispatchEvent(new Event("change", { bubbles: true }));
  }

  return show();
}
