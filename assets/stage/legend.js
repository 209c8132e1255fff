/**
 * The key to everything drawn in the panels.
 *
 * @import { ClassStyle } from "./scene.js"
 * @import { View } from "./view.js"
 */

import { element } from "../shared/dom.js";
import { blank, strokeLines } from "../shared/canvas.js";
import { classSwatch, swatch } from "./markers.js";
import { MEMBER_CURVES } from "./plane_panel.js";

/** @param {string} colour @param {boolean} dashed @param {number} [lineWidth] */
export function lineKey(colour, dashed, lineWidth = 2.5) {
  const canvas = element("canvas", { class: "swatch", "aria-hidden": "true" });
  const pen = blank(canvas, 20, 20);
  pen.setLineDash(dashed ? [4, 3] : []);
  strokeLines(pen, colour, lineWidth, [[1, 10, 19, 10]]);
  return canvas;
}

/** @param {View} view */
export function legendEntries({ scene, theme, showTest }) {
  const { palette } = scene;
  /** @type {Map<string, HTMLCanvasElement | "">} */
  const keys = new Map();
  /** @type {(name: string, shape: string, radius: number, fill: string, edge: string) => void} */
  const mark = (name, shape, radius, fill, edge) => {
    if (name) keys.set(name, swatch({ shape, radius, fill, edge }));
  };
  const isCurve = scene.inputs.length === 1;
  /** @type {Map<string, ClassStyle>} */
  const classes = new Map();
  for (const style of [scene, ...scene.panels].flatMap((owner) => owner.classes))
    classes.set(style.name + style.colour, style);

  for (const { marks, shows, sticks, memberCurves, valueName, diagram } of scene.panels) {
    if (diagram) continue;
    if (isCurve && shows === "member") keys.set("one member", lineKey(palette.member, false));
    else if (isCurve && shows !== "points")
      keys.set(valueName || "prediction", lineKey(palette.fit, false));
    if (memberCurves && isCurve) {
      const capped = (scene.members?.maps.count ?? 0) > MEMBER_CURVES;
      keys.set(
        capped ? `latest ${MEMBER_CURVES} members` : "members",
        lineKey(palette.member, false, 1),
      );
    }
    if (sticks && isCurve) keys.set("residual", lineKey(palette.mistake, false, 1));
    const radii = /** @type {Uint8Array | undefined} */ (marks.radii);
    const someRadius = radii?.find(Boolean);
    if (marks.weightName && radii?.some((radius) => radius && radius !== someRadius))
      mark(`size: ${marks.weightName}`, "circle", 7, theme.muted, theme.muted);
    if (radii?.includes(0)) mark(marks.hollowName, "circle", 4, "", theme.muted);
    if (marks.ringed || marks.ringMistakes) mark(marks.ringName, "circle", 7, "", palette.mistake);
    if (marks.flagged) mark(marks.flagName, "square", 7, "", theme.text);
  }
  if (scene.truth) keys.set("true curve", lineKey(theme.text, true, 1.5));
  if (showTest)
    mark(
      "test point",
      isCurve ? "diamond" : "circle",
      3,
      isCurve ? palette.test : theme.grid,
      theme.text,
    );
  if (scene.classes.length && scene.panels.some(({ shows }) => shows === "ensemble"))
    keys.set("deeper shade: stronger vote", "");

  return [
    ...Array.from(classes.values(), (style) => entry(classSwatch(style), style.name)),
    ...Array.from(keys, ([name, key]) => entry(key, name)),
  ];
}

/** @param {HTMLCanvasElement | ""} key @param {string} name */
const entry = (key, name) => element("li", {}, key, element("span", { title: name }, name));
