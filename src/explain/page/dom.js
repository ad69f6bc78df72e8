// Text enters the page only as text nodes and attribute values, so a name is never read as markup.

/** @typedef {Node | string} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...Child} children
 */
export function makeElement(tag, className = "", ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} className
 * @param {() => void} action
 * @param {...Child} children
 */
export function makeButton(className, action, ...children) {
  const button = makeElement("button", className, ...children);
  button.type = "button";
  button.addEventListener("click", action);
  return button;
}

/** @param {string} id */
export function getElement(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/** @param {string} id */
export function getInput(id) {
  return /** @type {HTMLInputElement} */ (getElement(id));
}

/** @param {number} count */
export function formatNumber(count) {
  return count.toLocaleString("en");
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function formatCount(count, noun) {
  return `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** A dot in a family's colour. @param {string} family */
export function makeSwatch(family) {
  return makeElement("span", `swatch ${family}`);
}

/**
 * Lets the arrow keys move through columns or rows of items, of which one at a time is a tab stop.
 * @param {KeyboardEvent} event
 * @param {(HTMLElement | SVGElement)[][]} lines
 * @param {"rows" | "columns"} layout
 */
export function moveFocus(event, lines, layout) {
  /** @type {Record<string, [number, number]>} */
  const moves = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
  const current = /** @type {HTMLElement} */ (event.target);
  const lineIndex = lines.findIndex((items) => items.includes(current));
  if (!(event.key in moves) || lineIndex < 0) return;
  event.preventDefault();
  const [across, along] = layout === "rows" ? moves[event.key] : [...moves[event.key]].reverse();
  const items = lines[lineIndex + across] ?? [];
  const next = items[Math.min(lines[lineIndex].indexOf(current) + along, items.length - 1)];
  next?.focus();
}

/**
 * Makes the item that was last focused the container's one tab stop, and lets Enter and Space click it.
 * @param {HTMLElement} container
 */
export function keepTabStop(container) {
  container.addEventListener("focusin", ({ target }) => {
    if (target === container || !(target instanceof Element)) return;
    container.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
    target.setAttribute("tabindex", "0");
  });
  container.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    event.target?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  });
}
