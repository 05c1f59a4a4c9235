// Redrawing a live list in place, so that the keyboard's focus and a screen reader's place survive every update.

/** @import { Child } from "../dom.js" */

import { h } from "../dom.js";

/**
 * Makes an element's children look like these. An element that stays keeps its old listeners, so put whatever a
 * listener depends on in `data-key`.
 * @param {Element} element
 * @param {Child[]} children
 */
export function patch(element, ...children) {
  patchChildren(element, h("div", {}, ...children));
}

/** @type {(node: Node) => string} */
const kindOf = (node) => `${node.nodeName} ${node instanceof HTMLElement ? (node.dataset.key ?? "") : ""}`;

/** @type {(old: Element, model: Element) => void} */
function patchChildren(old, model) {
  const wanted = [...model.childNodes];
  const kinds = new Set(wanted.map(kindOf));
  for (const node of [...old.childNodes]) if (!kinds.has(kindOf(node))) node.remove();
  let next = old.firstChild;
  for (const node of wanted) {
    if (!next || kindOf(next) !== kindOf(node)) {
      old.insertBefore(node, next);
      continue;
    }
    if (next instanceof Element && node instanceof Element) patchElement(next, node);
    else if (next.nodeValue !== node.nodeValue) next.nodeValue = node.nodeValue;
    next = next.nextSibling;
  }
  while (next?.nextSibling) next.nextSibling.remove();
  next?.remove();
}

/** @type {(old: Element, model: Element) => void} */
function patchElement(old, model) {
  if (old.isEqualNode(model)) return;
  for (const name of old.getAttributeNames()) if (!model.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of model.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  patchChildren(old, model);
}
