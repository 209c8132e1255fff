/** Saves the stage as a PNG, laid out as it is on the page.
 * @import { Theme } from "../shared/theme.js" */

import { element } from "../shared/dom.js";
import { blank } from "../shared/canvas.js";

const MARGIN = 12;

/** @param {HTMLElement} area @param {Theme} theme @param {string} name */
export function savePicture(area, theme, name) {
  const whole = area.getBoundingClientRect();
  const [width, height] = [whole.width + 2 * MARGIN, whole.height + 2 * MARGIN];
  const canvas = element("canvas");
  const pen = blank(canvas, width, height);
  pen.fillStyle = theme.background;
  pen.fillRect(0, 0, width, height);
  pen.translate(MARGIN - whole.left, MARGIN - whole.top);

  for (const part of area.querySelectorAll("canvas")) {
    const box = part.getBoundingClientRect();
    if (!part.closest(".gallery, .editor, .card"))
      pen.drawImage(part, box.left, box.top, box.width, box.height);
  }
  const texts = document.createTreeWalker(area, NodeFilter.SHOW_TEXT);
  const range = new Range();
  pen.textBaseline = "middle";
  while (texts.nextNode()) {
    const { parentElement, textContent } = texts.currentNode;
    if (!parentElement || !textContent || parentElement.closest(".gallery, .editor, .card"))
      continue;
    const style = getComputedStyle(parentElement);
    const edge = parentElement.getBoundingClientRect().right;
    pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    pen.fillStyle = style.color;
    // Word by word, so that lines break where the browser broke them.
    for (const word of textContent.matchAll(/\S+/g)) {
      range.setStart(texts.currentNode, word.index);
      range.setEnd(texts.currentNode, word.index + word[0].length);
      const box = range.getClientRects()[0];
      if (box && box.right <= edge + 1) pen.fillText(word[0], box.left, box.top + box.height / 2);
    }
  }
  element("a", { href: canvas.toDataURL(), download: `${name}.png` }).click();
}
