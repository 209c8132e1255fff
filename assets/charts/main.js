/** Plotly figures side by side, with range inputs that move them during a drag. */

import { element, setText } from "../shared/dom.js";
import { followPresenter, measureRoom } from "../shared/presenter.js";
import { readTheme } from "../shared/theme.js";
import { HouseStyle } from "./house.js";
import { Legend, entriesOf } from "./legend.js";
import { Panel, loadPlotly } from "./panel.js";
import { Sliders } from "./sliders.js";
import { PackedSweep } from "./unpack.js";

/** @import { Data, Figure, Form } from "./types.js" */
/** @typedef {(name: string, value: unknown) => void} Send */

const MOST_COLUMNS = 3;
/** Plots no taller than this are small multiples, which stay in pairs on a phone. */
const SMALL_HEIGHT = 240;

class Charts {
  /** @type {Panel[]} */
  #panels = [];
  /** @type {Set<string>} */
  #hidden = new Set();
  #legend = new Legend(this.#hidden, () => this.#redrawAll());
  #sliders = new Sliders(
    () => this.#schedule(),
    (values) => this.#send("moved", values),
  );
  #grid = element("div", { class: "figures" });
  #headline = element("p", { class: "headline" });
  #working = element("p");
  #caption = element("div", { class: "caption" }, this.#headline, this.#working);
  root = element(
    "div",
    { class: "charts" },
    this.#sliders.element,
    this.#legend.element,
    this.#grid,
    this.#caption,
  );
  /** @type {Send} */
  #send = () => {};
  /** @type {{data: Data, sweep: PackedSweep, Plotly: any, form?: Form, sketchable?: boolean} | undefined} */
  #shown;
  /** @type {HouseStyle | undefined} */
  #style;
  #updates = 0;
  #paints = 0;
  #request = 0;
  #resizes = new ResizeObserver(() => this.#schedule());
  #stopFollowing = followPresenter(this.root, () => this.#redrawAll());

  constructor() {
    this.#resizes.observe(this.#grid);
  }

  /** @param {Data} data @param {Send} send */
  async update(data, send) {
    const update = ++this.#updates;
    const before = this.#shown;
    const isNew = data.packed !== before?.data.packed;
    const sweep = before && !isNew ? before.sweep : new PackedSweep(data.packed);
    this.#send = send;
    this.#reserveRoom(data, sweep.identities(sweep.sliders.map(() => 0)).length);
    const [Plotly, form] = await Promise.all([
      loadPlotly(),
      sweep.form && import(`./forms/${sweep.form}.js`),
    ]);
    if (update !== this.#updates) return;
    this.#shown = { data, sweep, Plotly, form: form?.default, sketchable: form?.sketchable };
    if (isNew) this.#sliders.configure(sweep.sliders);
    this.#sliders.follow(data.values);
    if (isNew) this.#caption.style.minHeight = "";
    this.#redrawAll();
  }

  /** @param {Error} error */
  apologise(error) {
    setText(this.#headline, `${error.message} Reload the page to try again.`);
  }

  destroy() {
    this.#updates++;
    cancelAnimationFrame(this.#request);
    this.#resizes.disconnect();
    this.#stopFollowing();
    this.#sliders.configure([]);
    for (const panel of this.#panels) panel.remove();
    this.root.remove();
  }

  /** @param {Data} data @param {number} count */
  #reserveRoom({ height, columns, pickable }, count) {
    const across = columns ?? (count === 4 ? 2 : Math.min(count, MOST_COLUMNS));
    const { style } = this.root;
    style.setProperty("--height", `${height}px`);
    style.setProperty("--columns", String(across));
    style.setProperty("--phone-columns", height <= SMALL_HEIGHT && across > 2 ? "2" : "1");
    this.root.classList.toggle("pickable", pickable);
  }

  #redrawAll() {
    this.#style = undefined;
    for (const panel of this.#panels) panel.identity = "";
    this.#schedule();
  }

  /** However many inputs arrive before the next frame, only the last is drawn. */
  #schedule() {
    cancelAnimationFrame(this.#request);
    this.#request = requestAnimationFrame(() => this.#paint());
  }

  #readStyle() {
    const theme = readTheme(this.root);
    this.root.toggleAttribute("data-dark", theme.dark);
    measureRoom(this.root);
    return new HouseStyle(theme);
  }

  async #paint() {
    if (!this.#shown || !this.root.offsetWidth) return;
    const { data, sweep, Plotly, form, sketchable = false } = this.#shown;
    const hurried = sketchable && this.#sliders.held;
    const style = (this.#style ??= this.#readStyle());
    const { positions, values } = this.#sliders;
    const { figures, caption } = sweep.frame(positions);
    this.#showCaption(form ? form(values, figures, sweep.constants) : caption);
    style.recolour(figures);
    style.enlarge(figures);
    this.#arrange(figures, Plotly, data.pickable);

    const identities = sweep.identities(positions);
    const sizes = this.#panels.map((panel) => panel.size());
    const drawings = this.#panels.flatMap((panel, figure) => {
      const identity = JSON.stringify([identities[figure], sizes[figure], hurried]);
      if (panel.identity === identity) return [];
      panel.identity = identity;
      /** @param {object} pick */
      const onPick = (pick) => this.#send("picked", { figure, ...pick });
      const picking = data.pickable ? onPick : undefined;
      return panel.draw(figures[figure], style, sizes[figure], picking, hurried);
    });
    await Promise.all(drawings);
    if (drawings.length || this.root.dataset.values !== JSON.stringify(values))
      this.root.dataset.drawn = String(++this.#paints);
    this.root.dataset.values = JSON.stringify(values);
  }

  /** @param {Figure[]} figures @param {any} Plotly @param {boolean} pickable */
  #arrange(figures, Plotly, pickable) {
    for (const spare of this.#panels.splice(figures.length)) spare.remove();
    const legends = figures.map(entriesOf);
    const shared = figures.length > 1 && new Set(legends.map((l) => JSON.stringify(l))).size === 1;
    this.#legend.show(shared ? legends[0] : []);
    figures.forEach((figure, i) => {
      if (!this.#panels[i]) {
        this.#panels[i] = new Panel(Plotly, this.#hidden, () => this.#redrawAll());
        this.#grid.append(this.#panels[i].element);
      }
      this.#panels[i].describe(figure, pickable);
      this.#panels[i].legend.show(shared ? [] : legends[i]);
    });
  }

  /** @param {string} caption */
  #showCaption(caption) {
    const [headline, ...working] = caption.split("\n");
    setText(this.#headline, working.length ? headline : "");
    setText(this.#working, working.length ? working.join("\n") : headline);
    // It never shrinks during a sweep, or the page below would jump about.
    this.#caption.style.minHeight = `${this.#caption.offsetHeight}px`;
  }
}

/** @type {WeakMap<ParentNode, Charts>} */
const mounted = new WeakMap();

/** @param {{parentElement: ParentNode, data: Data, setTriggerValue: Send}} component */
export default function ({ parentElement, data, setTriggerValue }) {
  const charts = mounted.get(parentElement) ?? new Charts();
  mounted.set(parentElement, charts);
  if (charts.root.parentNode !== parentElement) parentElement.append(charts.root);
  charts.update(data, setTriggerValue).catch((error) => charts.apologise(error));
  return () => {
    mounted.delete(parentElement);
    charts.destroy();
  };
}
