/** Building elements. Text only ever becomes a text node, so users' names cannot be markup. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** An icon in the text's colour. @param {string} outline An SVG path in a 16 x 16 box. */
export function icon(outline) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", outline);
  return svg;
}

/**
 * @param {string} name What a screen reader and the tooltip call it.
 * @param {() => void} onClick
 * @param {(Node | string)[]} face What it shows; its name if nothing is given.
 */
export function button(name, onClick, ...face) {
  const made = element("button", { type: "button" }, ...(face.length ? face : [name]));
  if (face.length) made.title = made.ariaLabel = name;
  made.onclick = onClick;
  return made;
}

/** Change an element's text, sparing the layout if it is the same.
 * @param {Element} target @param {string} text */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** A stylesheet to append to a component's root. @param {URL} address */
export function stylesheet(address) {
  return element("link", { rel: "stylesheet", href: address.href });
}
