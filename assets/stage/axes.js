/**
 * The plotting area, its axes and its colour bar.
 *
 * @import { Theme } from "../shared/theme.js"
 * @import { ValueScale } from "./colours.js"
 * @import { Range } from "./scene.js"
 * @typedef {{left: number, top: number, width: number, height: number}} Box
 */

import { shorten, strokeLines, useType } from "../shared/canvas.js";
import { format, ticks } from "../shared/numbers.js";

/** Converts between the data's units and pixels. */
export class Frame {
  /** @param {Box} box @param {Range} across @param {Range} up */
  constructor(box, across, up) {
    this.box = box;
    this.across = across;
    this.up = up;
  }

  /** @param {number} value */
  x(value) {
    const { box, across } = this;
    return box.left + ((value - across[0]) / (across[1] - across[0])) * box.width;
  }

  /** @param {number} value */
  y(value) {
    const { box, up } = this;
    return box.top + ((up[1] - value) / (up[1] - up[0])) * box.height;
  }

  /** The place at a pixel, or null outside the area. @param {number} x @param {number} y */
  place(x, y) {
    const { box, across, up } = this;
    const [along, down] = [(x - box.left) / box.width, (y - box.top) / box.height];
    if (!(Math.min(along, down) >= 0 && Math.max(along, down) <= 1)) return null;
    return { x: across[0] + along * (across[1] - across[0]), y: up[1] - down * (up[1] - up[0]) };
  }

  /** @param {CanvasRenderingContext2D} pen */
  clip(pen) {
    pen.beginPath();
    pen.rect(this.box.left, this.box.top, this.box.width, this.box.height);
    pen.clip();
  }
}

/** @param {Range} range @param {number} most */
function labelledTicks(range, most) {
  const { gap, values } = ticks(range, most);
  return values.map((value) => ({ value, label: format(value, gap) }));
}

/** The area left for plotting once the axes have their room.
 * @param {number} width @param {number} height @param {Range} up @param {boolean} colourBar
 * @param {Theme} theme @returns {Box} */
export function plotBox(width, height, up, colourBar, { fontSize }) {
  const longest = Math.max(4, ...labelledTicks(up, 8).map(({ label }) => label.length));
  const left = Math.round(fontSize * (1.5 + 0.48 * longest));
  const right = colourBar ? Math.round(fontSize * 4.4) : 6;
  const bottom = Math.round(fontSize * 2.6);
  return {
    left,
    top: 2,
    width: Math.max(9, width - left - right),
    height: Math.max(9, height - bottom - 2),
  };
}

/** @param {CanvasRenderingContext2D} pen @param {string} text @param {number} x @param {Box} box */
function writeUpright(pen, text, x, box) {
  pen.save();
  pen.translate(x, box.top + box.height / 2);
  pen.rotate(-Math.PI / 2);
  pen.textAlign = "center";
  pen.fillText(shorten(pen, text, box.height), 0, 0);
  pen.restore();
}

/** @param {CanvasRenderingContext2D} pen @param {Frame} frame @param {string[]} names
 * @param {Theme} theme */
export function drawAxes(pen, frame, names, theme) {
  const { left, top, width, height } = frame.box;
  const [bottom, em] = [top + height, theme.fontSize];
  const marks = [];
  useType(pen, theme, theme.muted, "center", 0.85);
  for (const { value, label } of labelledTicks(frame.across, width / em / 3.6)) {
    const x = frame.x(value);
    marks.push([x, bottom, x, bottom + 4]);
    pen.fillText(
      label,
      Math.min(x, left + width + 6 - pen.measureText(label).width / 2),
      bottom + 0.9 * em,
    );
  }
  pen.textAlign = "right";
  for (const { value, label } of labelledTicks(frame.up, Math.min(8, height / em / 2.6))) {
    const y = frame.y(value);
    marks.push([left - 4, y, left, y]);
    pen.fillText(label, left - 6, Math.max(y, em / 2));
  }
  strokeLines(pen, theme.muted, 1, marks);
  pen.lineWidth = 0.5;
  pen.strokeRect(left - 0.5, top - 0.5, width + 1, height + 1);
  useType(pen, theme, theme.text, "center");
  pen.fillText(shorten(pen, names[0], width), left + width / 2, bottom + 2 * em);
  writeUpright(pen, names[1], 0.6 * em, frame.box);
}

/** @param {CanvasRenderingContext2D} pen @param {Box} box @param {ValueScale} scale
 * @param {string} name @param {Theme} theme */
export function drawColourBar(pen, box, scale, name, theme) {
  const em = theme.fontSize;
  const left = box.left + box.width + 5;
  const bar = new Frame(box, [0, 1], scale.range);
  const gradient = pen.createLinearGradient(0, box.top + box.height, 0, box.top);
  scale.ramp.styles.forEach((colour, i, all) =>
    gradient.addColorStop(i / (all.length - 1), colour),
  );
  pen.fillStyle = gradient;
  pen.fillRect(left, box.top, 0.6 * em, box.height);
  useType(pen, theme, theme.muted, "left", 0.85);
  for (const { value, label } of labelledTicks(scale.range, 6))
    pen.fillText(label, left + 0.8 * em, Math.max(bar.y(value), em / 2), 2 * em);
  useType(pen, theme, theme.text, "center");
  writeUpright(pen, name, left + 3.2 * em, box);
}
