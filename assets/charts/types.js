/**
 * What `ensembles/figures/sweep.py` and `ensembles/ui/charts.py` send.
 *
 * @typedef {Record<string, any>} Spec A Plotly trace or layout.
 *
 * @typedef {object} Figure
 * @property {Spec[]} traces
 * @property {Spec} layout
 * @property {string} alt
 * @property {string} title
 *
 * @typedef {object} Frame
 * @property {Figure[]} figures
 * @property {string} caption
 *
 * @typedef {object} Slider
 * @property {string} name
 * @property {string} label
 * @property {number[]} values
 * @property {string[]} texts
 * @property {boolean} play
 *
 * @typedef {Record<string, number>} Values By slider name.
 *
 * @callback Form Fills in the figures for these values, and returns the caption.
 * @param {Values} values
 * @param {Figure[]} figures
 * @param {Spec} constants
 * @returns {string}
 *
 * @typedef {object} Data
 * @property {string} packed
 * @property {Values} values
 * @property {number} height Of one plot, in pixels.
 * @property {number | null} columns
 * @property {boolean} pickable
 *
 * @typedef {object} Pick
 * @property {number} trace
 * @property {number | number[]} index A point, or a cell's row and column.
 * @property {number | string} x
 * @property {number | string} y
 */

export {};
