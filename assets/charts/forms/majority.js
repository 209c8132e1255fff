/** A majority vote of n: the formula of `ensembles.theory.majority`, and a simulation beside it. */

/** @import { Figure, Form, Spec } from "../types.js" */

import { ticks } from "../../shared/numbers.js";

export const sketchable = true;

const SIMULATED_EVERY = 4;
const MOST_TICKS = 8;

let draws = { seed: NaN, numbers: new Float64Array() };

/**
 * The chance that the next voter is wrong, when `wrong` of the first `asked` were. This is Pólya's
 * urn, whose counts are beta-binomial, and binomial at correlation 0.
 * @param {number} error @param {number} correlation
 * @returns {(wrong: number, asked: number) => number}
 */
function urn(error, correlation) {
  const fresh = 1 - correlation;
  return (wrong, asked) =>
    asked ? (error * fresh + wrong * correlation) / (fresh + asked * correlation) : error;
}

/**
 * Row n holds the chance that k of n voters are wrong.
 * @param {number} most @param {ReturnType<urn>} nextIsWrong
 */
function exactly(most, nextIsWrong) {
  const rows = [Float64Array.of(1)];
  for (let n = 0; n < most; n++) {
    const row = new Float64Array(n + 2);
    rows[n].forEach((chance, k) => {
      row[k] += chance * (1 - nextIsWrong(k, n));
      row[k + 1] += chance * nextIsWrong(k, n);
    });
    rows.push(row);
  }
  return rows;
}

/**
 * The same table, by asking random voters. Every position of the sliders uses the same draws.
 * @param {number} most @param {ReturnType<urn>} nextIsWrong
 * @param {number} trials @param {number} seed
 */
function simulate(most, nextIsWrong, trials, seed) {
  if (draws.seed !== seed) draws = { seed, numbers: uniforms(seed, most * trials) };
  const { numbers } = draws;
  const wrong = new Uint8Array(trials);
  const rows = [Float64Array.of(1)];
  for (let n = 0; n < most; n++) {
    const chances = rows[n].map((_, k) => nextIsWrong(k, n));
    const row = new Float64Array(n + 2);
    for (let trial = 0; trial < trials; trial++) {
      wrong[trial] += Number(numbers[n * trials + trial] < chances[wrong[trial]]);
      row[wrong[trial]]++;
    }
    rows.push(row.map((count) => count / trials));
  }
  return rows;
}

/** A counter through MurmurHash3's mixer, since Math.random takes no seed.
 * @param {number} seed @param {number} count */
function uniforms(seed, count) {
  let counter = seed;
  return new Float64Array(count).map(() => {
    counter = (counter + 0x9e3779b9) | 0;
    let bits = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  });
}

/** A tie is settled by a coin, so it counts half. @param {Float64Array} chances */
function losingTail(chances) {
  const half = (chances.length - 1) / 2;
  return chances.reduce((sum, chance, k) => sum + (chance * (1 + Math.sign(k - half))) / 2, 0);
}

/** Never rounded to a certainty, unless it is one. @param {number} chance @param {boolean} sure */
function inWords(chance, sure) {
  if (!sure && chance < 1e-6) return "under 0.0001%";
  if (!sure && chance >= 0.9995) return "over 99.9%";
  return `${Number((100 * chance).toPrecision(3))}%`;
}

/**
 * @param {Figure} figure @param {string} meta Which trace, if the figure has it.
 * @param {number[]} x @param {(x: number) => number} height @param {Spec} [more]
 */
function plot({ traces }, meta, x, height, more) {
  const trace = traces.find((candidate) => candidate.meta === meta);
  Object.assign(trace ?? {}, { x, y: x.map(height) }, more);
}

/** Fixed ticks and margins, so that the sketch during a drag matches Plotly's picture after it.
 * @param {Spec} axis @param {[number, number]} range @param {number} [leastGap] */
function span(axis, range, leastGap = 0) {
  const dtick = Math.max(leastGap, ticks(range, MOST_TICKS).gap);
  Object.assign(axis, { range, dtick, tick0: 0, automargin: false });
}

/** @type {Form} */
export default function (values, [distribution, bySize], { seed, trials, most }) {
  const { members: n, error, correlation = 0 } = values;
  const formula = exactly(most, urn(error, correlation));
  const independent = exactly(most, urn(error, 0));
  const simulated = simulate(most, urn(error, correlation), trials, seed);

  const counts = [...formula[n].keys()];
  for (const [side, meta] of ["right", "tie", "wrong"].entries()) {
    const bars = counts.filter((k) => Math.sign(k - n / 2) === side - 1);
    plot(distribution, meta, bars, (k) => formula[n][k], { width: 0.85 });
  }
  const seen = counts.filter((k) => simulated[n][k] > 0);
  plot(distribution, "independent", counts, (k) => independent[n][k]);
  plot(distribution, "simulated", seen, (k) => simulated[n][k]);
  const { xaxis, yaxis, shapes } = distribution.layout;
  span(xaxis, [-0.6, n + 0.6], 1);
  span(yaxis, [0, 1.15 * Math.max(...formula[n], ...independent[n], ...simulated[n])]);
  shapes[0].x0 = shapes[0].x1 = n / 2;

  const sizes = [...formula.keys()].slice(1);
  const odd = sizes.filter((size) => size % 2);
  const sampled = sizes.filter((size) => size % SIMULATED_EVERY === 1);
  const vote = losingTail(formula[n]);
  plot(bySize, "one", [1, most], () => error);
  plot(bySize, "independent", odd, (size) => losingTail(independent[size]));
  plot(bySize, "formula", sizes, (size) => losingTail(formula[size]));
  plot(bySize, "simulated", sampled, (size) => losingTail(simulated[size]));
  plot(bySize, "here", [n], () => vote);
  span(bySize.layout.xaxis, [0, most + 2]);
  span(bySize.layout.yaxis, error <= 0.5 ? [-0.01, 0.54] : [-0.02, 1.03]);

  const sure = error === 0 || error === 1;
  const headline =
    `The vote of ${n} is wrong ${inWords(vote, sure)} of the time; ` +
    `one voter, ${inWords(error, true)}.`;
  const losing = `It loses when ${Math.floor(n / 2) + 1} or more are wrong`;
  const working = [
    n % 2 ? `${losing}.` : `${losing}; a coin settles a tie.`,
    `In ${trials.toLocaleString("en")} simulated votes it lost ` +
      `${inWords(losingTail(simulated[n]), true)}.`,
    correlation ? `Independent voters: ${inWords(losingTail(independent[n]), sure)}.` : "",
  ].join(" ");
  distribution.alt = `How many of ${n} voters are wrong. ${working}`;
  bySize.alt = `${headline} A vote of ${most}: ${inWords(losingTail(formula[most]), sure)}.`;
  return `${headline}\n${working}`;
}
