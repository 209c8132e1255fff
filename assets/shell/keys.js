/** A clicker's buttons, and the keys that do the same. */

/** @type {Record<string, string>} */
const COMMANDS = {
  PageDown: "next",
  ArrowRight: "next",
  PageUp: "previous",
  ArrowLeft: "previous",
  " ": "play",
  // What a clicker's "blank screen" button sends.
  b: "play",
  ".": "play",
};

const TEXT_ENTRY = "textarea, input:not([type=range], [type=radio], [type=checkbox])";
const USES_ARROWS =
  "input, [role=slider], [role=tab], [role=radio], [role=option], [role=application], canvas";
const USES_SPACE = "button, a, summary, input:not([type=range]), [role=option], [role=application]";

/**
 * Whether the focused element has its own use for this key.
 * @param {KeyboardEvent} event
 */
function isTaken(event) {
  const target = event.composedPath()[0];
  if (!(target instanceof Element)) return false;
  if (event.key.startsWith("Page")) return false;
  if (target.matches(TEXT_ENTRY)) return true;
  if (event.key.startsWith("Arrow")) return target.matches(USES_ARROWS);
  return (event.key === " " || event.key === "Enter") && target.matches(USES_SPACE);
}

/** @param {KeyboardEvent} event */
export function onPresenterKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || isTaken(event)) return;
  const command = COMMANDS[event.key];
  const reveal = document.querySelector(".st-key-reveal button");
  if (
    reveal instanceof HTMLElement &&
    (event.key === "Enter" || command === "next" || command === "play")
  ) {
    reveal.click();
  } else if (command) {
    window.dispatchEvent(new CustomEvent("lab-command", { detail: command }));
  } else {
    return;
  }
  event.preventDefault();
  event.stopPropagation();
}
