/**
 * A stand-in for Plotly while a slider is held, since Plotly needs over a frame to redraw a figure.
 * It knows bars, lines, round markers and labelled upright lines, on fixed margins and linear axes
 * that state their `range` and `dtick`, the upright one in per cent.
 *
 * @import { Spec } from "./types.js"
 * @typedef {(value: number) => number} Scale From the data's units to pixels.
 */

import { blank, strokeLines } from "../shared/canvas.js";
import { format } from "../shared/numbers.js";

/** Plotly's dashes, in line widths of at least 3 pixels. @type {Record<string, number[]>} */
const DASHES = { solid: [], dot: [1, 1], dash: [3, 3] };

/** @param {HTMLCanvasElement} canvas @param {Spec[]} traces @param {Spec} layout In house style. */
export function sketch(canvas, traces, layout) {
  const { width, height, margin, xaxis, yaxis, font, shapes = [] } = layout;
  const pen = blank(canvas, width, height);
  const [left, right] = [Math.round(margin.l), width - margin.r];
  const [top, bottom] = [margin.t, height - Math.round(margin.b)];
  const [x, y] = [scale(xaxis, left, right), scale(yaxis, bottom, top)];
  pen.font = `${font.size}px ${font.family}`;

  Object.assign(pen, { fillStyle: xaxis.tickfont.color, textAlign: "center", textBaseline: "top" });
  for (const value of ticksOf(xaxis)) {
    if (xaxis.showgrid !== false)
      strokeLines(pen, xaxis.gridcolor, 1, [[x(value), top, x(value), bottom]]);
    pen.fillText(format(value, xaxis.dtick), x(value), bottom + xaxis.ticklen + 3);
  }
  Object.assign(pen, { textAlign: "right", textBaseline: "middle" });
  for (const value of ticksOf(yaxis)) {
    strokeLines(pen, yaxis.gridcolor, 1, [[left, y(value), right, y(value)]]);
    pen.fillText(`${format(100 * value, 100 * yaxis.dtick)}%`, left - yaxis.ticklen - 3, y(value));
  }
  strokeLines(pen, xaxis.linecolor, 1, [
    [left, top, left, bottom],
    [left, bottom, right, bottom],
  ]);

  pen.save();
  pen.beginPath();
  pen.rect(left, top, right - left, bottom - top);
  pen.clip();
  for (const trace of traces) if (trace.visible !== false) drawTrace(pen, trace, x, y);
  pen.restore();

  Object.assign(pen, { fillStyle: font.color, textAlign: "left", textBaseline: "top" });
  for (const { x0, line, label } of shapes) {
    drawTrace(pen, { mode: "lines", x: [x0, x0], y: yaxis.range, line }, x, y);
    pen.fillText(label.text, x(x0) + label.padding, top + label.padding);
  }
}

/** @param {Spec} axis @param {number} start @param {number} end @returns {Scale} */
function scale({ range: [low, high] }, start, end) {
  return (value) => start + ((value - low) / (high - low)) * (end - start);
}

/** @param {Spec} axis */
function ticksOf({ range: [low, high], dtick }) {
  const first = Math.ceil(low / dtick);
  const length = Math.floor(high / dtick) - first + 1;
  return Array.from({ length }, (_, i) => (first + i) * dtick);
}

/** @param {CanvasRenderingContext2D} pen @param {Spec} trace @param {Scale} x @param {Scale} y */
function drawTrace(pen, { mode, line, marker, width, ...points }, x, y) {
  pen.beginPath();
  for (let i = 0; i < points.x.length; i++) {
    const [across, up] = [x(points.x[i]), y(points.y[i])];
    if (mode === "lines") pen.lineTo(across, up);
    else if (mode === "markers") {
      pen.moveTo(across + marker.size / 2, up);
      pen.arc(across, up, marker.size / 2, 0, 2 * Math.PI);
    } else pen.rect(x(points.x[i] - width / 2), up, x(width) - x(0), y(0) - up);
  }
  if (mode === "lines") {
    Object.assign(pen, { strokeStyle: line.color, lineWidth: line.width });
    pen.setLineDash(DASHES[line.dash].map((length) => length * Math.max(3, line.width)));
    pen.stroke();
    pen.setLineDash([]);
  } else {
    pen.fillStyle = marker.color;
    pen.fill();
  }
}
