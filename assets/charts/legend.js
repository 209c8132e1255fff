/** A legend in HTML: it wraps, covers no data, and its entries hide and show traces. */

import { element } from "../shared/dom.js";

/** @import { Figure, Spec } from "./types.js" */
/** @typedef {{group: string, name: string, colour: string, look: string}} Entry */

/** @param {Spec} trace */
export const groupOf = (trace) => trace.legendgroup || trace.name;

/** @param {Figure} figure @returns {Entry[]} */
export function entriesOf({ traces, layout }) {
  if (layout.showlegend === false) return [];
  const named = traces.filter((trace) => trace.name && trace.showlegend !== false && !trace.z);
  const entries = named.map((trace) => ({
    group: groupOf(trace),
    name: trace.name,
    ...swatchOf(trace),
  }));
  return entries.filter(({ name }, i) => entries.findIndex((entry) => entry.name === name) === i);
}

/** @param {Spec} trace */
function swatchOf({ type, mode = "lines", line = {}, marker = {}, fill, fillcolor }) {
  /** @param {unknown} style One value, or one per point. */
  const first = (style) => String((Array.isArray(style) ? style[0] : style) ?? "");
  if (fill && line.width === 0) return { colour: fillcolor, look: "block" };
  if (type !== "scatter") return { colour: first(marker.color ?? line.color), look: "block" };
  if (mode.includes("lines")) return { colour: line.color, look: `line ${line.dash ?? ""}` };
  const shape = first(marker.symbol) || "circle";
  return { colour: first(marker.color), look: shape.replace("-open", " open") };
}

/** Plotly's pseudo-HTML as plain text. A parsed document runs and loads nothing.
 * @param {string} markup */
export function plainText(markup) {
  const spaced = markup.replaceAll("<br>", " ");
  return new DOMParser().parseFromString(spaced, "text/html").body.textContent ?? "";
}

export class Legend {
  element = element("div", { class: "legend", role: "group", "aria-label": "Legend" });
  #shown = "[]";

  /** @param {Set<string>} hidden Groups of traces. @param {() => void} onToggle */
  constructor(hidden, onToggle) {
    this.hidden = hidden;
    this.onToggle = onToggle;
  }

  /** @param {Entry[]} entries */
  show(entries) {
    const wanted = JSON.stringify(entries);
    if (wanted !== this.#shown) this.element.replaceChildren(...entries.map(this.#button, this));
    this.#shown = wanted;
    entries.forEach(({ group }, i) => {
      this.element.children[i].ariaPressed = String(!this.hidden.has(group));
    });
  }

  /** @param {Entry} entry */
  #button({ group, name, colour, look }) {
    const swatch = element("span", { class: `swatch ${look}` });
    swatch.style.color = colour;
    const button = element("button", { type: "button" }, swatch, plainText(name));
    button.onclick = () => {
      if (!this.hidden.delete(group)) this.hidden.add(group);
      this.onToggle();
    };
    return button;
  }
}
