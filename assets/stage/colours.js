/**
 * Colours for shares and numbers.
 *
 * @import { Rgb, Theme } from "../shared/theme.js"
 * @import { Range, Scene } from "./scene.js"
 */

import { css, mix, rgb } from "../shared/theme.js";

export const LEVELS = 64;
/** How much of a class's colour a region takes, at an even vote and at a unanimous one. */
const [FAINTEST, STRONGEST] = [0.1, 0.38];

/** @typedef {{pixels: Uint32Array, styles: string[]}} Ramp */
/** @type {Map<string, Ramp>} */
const ramps = new Map();

/** @param {string[]} stops @param {string} background @param {(along: number) => number} strength */
function ramp(stops, background, strength) {
  const key = [stops, background, strength(0), strength(0.5)].join();
  let made = ramps.get(key);
  if (!made) {
    const [colours, paper] = [stops.map(rgb), rgb(background)];
    const levels = Array.from({ length: LEVELS }, (_, level) => {
      const along = level / (LEVELS - 1);
      const position = along * (colours.length - 1);
      const [below, above] = [Math.floor(position), Math.ceil(position)];
      return mix(paper, mix(colours[below], colours[above], position - below), strength(along));
    });
    const bytes = Uint8Array.from(levels.flatMap((colour) => [...colour, 255]));
    ramps.set(key, (made = { pixels: new Uint32Array(bytes.buffer), styles: levels.map(css) }));
  }
  return made;
}

/** From an even vote to a unanimous one. @param {string} colour @param {Theme} theme */
export const shareRamp = (colour, theme) =>
  ramp([colour], theme.background, (along) => FAINTEST + (STRONGEST - FAINTEST) * along);

/** Colours numbers within a range: diverging if it is symmetric about 0, else sequential. */
export class ValueScale {
  /** @param {Range} range @param {boolean} signed @param {Scene} scene @param {Theme} theme */
  constructor(range, signed, { palette }, { background }) {
    this.range = range;
    const stops = signed ? [palette.negative, background, palette.positive] : palette.sequential;
    this.ramp = ramp(stops, background, () => (signed ? 0.8 : 0.9));
  }

  /** @param {number} value */
  level(value) {
    const along = (value - this.range[0]) / (this.range[1] - this.range[0]);
    return Math.min(LEVELS - 1, Math.max(0, Math.round(along * (LEVELS - 1))));
  }

  /** @param {number} value */
  colour(value) {
    return this.ramp.styles[this.level(value)];
  }
}
