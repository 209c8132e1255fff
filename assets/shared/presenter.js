/** Presenter mode, in which a component takes the rest of the screen. */

/** On a screen this tall there is room for the boxed sentence under the picture as well. */
const TALL_SCREEN = 900;
const [SENTENCE_ROOM, MARGIN] = [104, 12];

/**
 * Keep `data-present` on a component's root as it is on the page, which a shadow root's CSS
 * cannot see. (Streamlit calls the component's function again when the theme changes.)
 * @param {HTMLElement} root
 * @param {() => void} onChange
 * @returns {() => void} Stops watching.
 */
export function followPresenter(root, onChange) {
  const page = document.documentElement;
  const copy = () => root.toggleAttribute("data-present", page.hasAttribute("data-present"));
  const onResize = () => root.hasAttribute("data-present") && onChange();
  const observer = new MutationObserver(() => {
    copy();
    onChange();
  });
  observer.observe(page, { attributeFilter: ["data-present"] });
  window.addEventListener("resize", onResize);
  copy();
  return () => {
    observer.disconnect();
    window.removeEventListener("resize", onResize);
  };
}

/** Set `--room` to the height left on the first screen, or if little is, to most of a screen.
 * @param {HTMLElement} root */
export function measureRoom(root) {
  if (!root.hasAttribute("data-present")) return;
  const scrolled = document.querySelector("[data-testid=stMain]")?.scrollTop ?? scrollY;
  const top = root.getBoundingClientRect().top + scrolled;
  const left = innerHeight - top - (innerHeight < TALL_SCREEN ? MARGIN : SENTENCE_ROOM);
  const room = left > 0.35 * innerHeight ? left : 0.75 * innerHeight;
  root.style.setProperty("--room", `${Math.floor(room)}px`);
}
