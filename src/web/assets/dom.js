// Finds and makes elements. Strings always become text nodes, never markup.

/** @typedef {Record<string, string | number>} Attributes */

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => HTMLElement} */
export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * Gives buttons their actions, by id, until `signal` aborts.
 * @param {AbortSignal} signal
 * @param {Record<string, () => unknown>} actions
 */
export function onClicks(signal, actions) {
  for (const [id, action] of Object.entries(actions)) {
    byId(id).addEventListener("click", action, { signal });
  }
}

/** @param {number} number */
export const grouped = (number) => number.toLocaleString("en");

/**
 * The numbers from 1 to `last`.
 * @param {number} last
 */
export const upTo = (last) => Array.from({ length: last }, (_, index) => index + 1);
