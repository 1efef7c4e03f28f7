// The only ways in which the page makes elements. Strings become text nodes, never markup.

/**
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function find(parent, selector, type) {
  const found = parent.querySelector(selector);
  if (found instanceof type) return found;
  throw new Error(`the page has no ${selector}`);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function html(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
export function svg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * @param {string} className
 * @param {() => void} action
 * @param {...(Node | string)} children
 */
export function button(className, action, ...children) {
  const made = html("button", className, ...children);
  made.type = "button";
  made.addEventListener("click", action);
  return made;
}

/** One line of a legend. @param {SVGElement} sample @param {string} label */
export function legendKey(sample, label) {
  return html("li", "", svg("svg", { viewBox: "0 0 22 14", "aria-hidden": "true" }, sample), label);
}

/** Makes a test of whether its arguments differ from the last call's, to skip needless redrawing. */
export function watcher() {
  /** @type {unknown[] | null} */
  let last = null;
  return (/** @type {unknown[]} */ ...now) => {
    const changed = now.some((value, place) => !last || value !== last[place]);
    last = now;
    return changed;
  };
}
