/** The page's colours and type, for drawing that CSS does not reach. */

/**
 * @typedef {[number, number, number]} Rgb
 * @typedef {object} Theme
 * @property {boolean} dark
 * @property {string} background
 * @property {string} text
 * @property {string} muted Secondary text, still of readable contrast.
 * @property {string} grid
 * @property {string} accent
 * @property {string} font
 * @property {number} fontSize In pixels: larger in presenter mode.
 */

/** What `fontSize` is outside presenter mode. */
export const USUAL_FONT_SIZE = 13;

const swatch = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d", { willReadFrequently: true })
);

/** @param {string} colour Any opaque CSS colour. @returns {Rgb} */
export function rgb(colour) {
  swatch.fillStyle = colour;
  swatch.fillRect(0, 0, 1, 1);
  const [red, green, blue] = swatch.getImageData(0, 0, 1, 1).data;
  return [red, green, blue];
}

/** @param {Rgb} from @param {Rgb} to @param {number} share @returns {Rgb} */
export function mix(from, to, share) {
  return /** @type {Rgb} */ (from.map((level, i) => Math.round(level + (to[i] - level) * share)));
}

/** @param {Rgb} colour */
export const css = (colour) => `rgb(${colour.join(",")})`;

export const reducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {Element} inside A mounted component's root. @returns {Theme} */
export function readTheme(inside) {
  const style = getComputedStyle(inside);
  /** @param {string} name */
  const variable = (name) => style.getPropertyValue(`--st-${name}`).trim();
  const background = rgb(variable("background-color"));
  const text = rgb(variable("text-color"));
  return {
    dark: background[1] < text[1],
    background: css(background),
    text: css(text),
    muted: css(mix(background, text, 0.72)),
    grid: css(mix(background, text, 0.14)),
    accent: variable("primary-color"),
    font: variable("font"),
    fontSize: Math.round(parseFloat(style.fontSize)) - 1,
  };
}
