/**
 * A tree of one split on a small table, as in `ensembles.experiments.trees.stump`.
 *
 * @import { Figure, Form, Spec } from "../types.js"
 *
 * @typedef {object} Leaf
 * @property {string} side
 * @property {number[]} x
 * @property {number[]} y
 * @property {number} value What it predicts.
 * @property {number} mean
 * @property {number} error The sum of its squared errors.
 */

const BOWL_POINTS = 80;

/** @param {number} value */
const show = (value) => String(Number((value + 1e-9).toFixed(3))).replace("-", "−");

/** A number fit to follow a minus sign. @param {number} value */
const term = (value) => (value < 0 ? `(${show(value)})` : show(value));

/** @param {number[]} values */
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** @param {number[]} y @param {number} value */
const squaredError = (y, value) => sum(y.map((target) => (target - value) ** 2));

/** @param {string} side @param {number[][]} rows @param {number} [value] By default, the mean.
 * @returns {Leaf} */
function leafOf(side, rows, value) {
  const [x, y] = [rows.map(([input]) => input), rows.map(([, target]) => target)];
  const mean = sum(y) / y.length;
  value ??= mean;
  return { side, x, y, value, mean, error: squaredError(y, value) };
}

/** @param {Figure} figure @param {string} meta Which trace. @param {Spec} properties */
function fill({ traces }, meta, properties) {
  Object.assign(traces.find((trace) => trace.meta === meta) ?? {}, properties);
}

/** @param {Figure} figure @param {string} name Which annotation. @param {string[]} lines */
function write({ layout }, name, ...lines) {
  layout.annotations.find((/** @type {Spec} */ note) => note.name === name).text =
    lines.join("<br>");
}

/** @param {Figure} figure @param {Leaf[]} leaves @param {number} threshold */
function drawFit(figure, leaves, threshold) {
  const { xaxis, shapes } = figure.layout;
  shapes[0].x0 = shapes[0].x1 = threshold;
  leaves.forEach(({ side, x, y, value }, i) => {
    // Squares open towards the threshold, so that they stay inside the picture.
    const far = x.map((at, j) => at + (i ? -1 : 1) * Math.abs(y[j] - value));
    fill(figure, `${side} squares`, {
      x: x.flatMap((at, j) => [at, far[j], far[j], at, at, null]),
      y: y.flatMap((target) => [value, value, target, target, value, null]),
    });
    fill(figure, `${side} leaf`, { x: [xaxis.range[i], threshold], y: [value, value] });
    fill(figure, `${side} points`, { x, y });
  });
}

/** @param {Leaf} leaf */
const meanOf = ({ side, y, mean }) =>
  y.length
    ? `${side} mean = (${y.join(" + ")}) / ${y.length} = ${show(mean)}`
    : `no point goes ${side}`;

/** @param {Leaf} leaf */
function excessOf({ side, y, value, mean, error }) {
  if (!y.length) return `No point goes ${side}, so that leaf's value does not matter.`;
  return (
    `The ${side} leaf: ${show(squaredError(y, mean))} that no value can avoid, plus` +
    ` ${y.length} × (${show(value)} − ${show(mean)})² for missing the mean, makes ${show(error)}.`
  );
}

/**
 * The second figure of each view, which returns the caption's working.
 * @type {Record<string, (figure: Figure, leaves: Leaf[], at: {threshold: number, error: number}) => string>}
 */
const VIEWS = {
  diagram(figure, leaves, { threshold }) {
    write(figure, "root", `Is x ≤ ${show(threshold)}?`);
    for (const { side, y, value, error } of leaves) {
      const lines = y.map(
        (target) => `(${target} − ${term(value)})² = ${show((target - value) ** 2)}`,
      );
      write(figure, `${side} leaf`, `Predict ${show(value)}`);
      write(
        figure,
        `${side} working`,
        ...lines,
        y.length ? `<b>sum ${show(error)}</b>` : "no points",
      );
    }
    return "Each square's area is one point's squared error. The smaller the total, the better.";
  },
  bowls(figure, leaves) {
    const [low, high] = figure.layout.xaxis.range;
    const x = Array.from(
      { length: BOWL_POINTS + 1 },
      (_, i) => low + (i * (high - low)) / BOWL_POINTS,
    );
    for (const { side, y, value, mean, error } of leaves) {
      const lowest = y.length ? [mean] : [];
      fill(figure, `${side} bowl`, { x, y: x.map((v) => squaredError(y, v)) });
      fill(figure, `${side} here`, { x: [value], y: [error] });
      fill(figure, `${side} mean`, { x: lowest, y: lowest.map((v) => squaredError(y, v)) });
    }
    return leaves.map(excessOf).join("\n");
  },
  scan(figure, leaves, { threshold, error }) {
    fill(figure, "here", { x: [threshold], y: [error] });
    return `At threshold ${show(threshold)}: ${leaves.map(meanOf).join("; ")}.`;
  },
};

/** @type {Form} */
export default function ({ threshold, left, right }, [fit, second], { table, view }) {
  /** @type {number[][]} */
  const rows = table;
  const below = rows.filter(([x]) => x <= threshold);
  const above = rows.filter(([x]) => x > threshold);
  const leaves = [leafOf("left", below, left), leafOf("right", above, right)];
  const error = (leaves[0].error + leaves[1].error) / rows.length;
  drawFit(fit, leaves, threshold);
  const working = VIEWS[view](second, leaves, { threshold, error });
  const sums = leaves.map((leaf) => show(leaf.error)).join(" + ");
  const headline = `Mean squared error = (${sums}) / ${rows.length} = ${show(error)}`;
  fit.alt = `The points, split at x = ${threshold}. ${headline}.`;
  second.alt += ` ${working}`;
  return `${headline}\n${working}`;
}
