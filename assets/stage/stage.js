/**
 * The stage: its controls, and what is repainted when.
 *
 * @import { Message, Report } from "./main.js"
 * @import { Scene } from "./scene.js"
 * @import { Place, View } from "./view.js"
 */

import { button, element, icon, setText, stylesheet } from "../shared/dom.js";
import { followPresenter, measureRoom } from "../shared/presenter.js";
import { readTheme } from "../shared/theme.js";
import { Transport } from "../shared/transport.js";
import { curveReadings, Curves } from "./curves.js";
import { Editor } from "./editor.js";
import { Gallery } from "./gallery.js";
import { legendEntries } from "./legend.js";
import { TreeMaps } from "./maps.js";
import { Panels } from "./panels.js";
import { savePicture } from "./picture.js";
import { atStep } from "./scene.js";

const DOWNLOAD = "M7 1h2v7l2.5-2.5 1.4 1.4L8 11.8 3.1 6.9l1.4-1.4L7 8zM2 13h12v2H2z";

/** The parts that are out of sight at first, whose styles can therefore come late. */
const SHEETS = ["card.css", "gallery.css"];

/** How much needs painting. Each level includes those before it. */
const [NOTHING, POINTER, STEP, LAYOUT] = [0, 1, 2, 3];

export class Stage {
  /** @type {Scene | null} */
  #scene = null;
  /** @type {View | null} */
  #view = null;
  /** The step asked for, which may lie past this scene's end. Null for the last.
   * @type {number | null} */
  #wanted = null;
  /** @type {number | null} */
  #pinned = null;
  /** @type {number | null} */
  #hovered = null;
  /** @type {Message["pick"]} */
  #pick = null;
  #stale = NOTHING;
  #frame = 0;

  #transport = new Transport(
    (step) => this.#scrub(step),
    (step) => {
      if (this.#view?.hurried) this.#repaint(STEP);
      this.report({ step: step === this.#scene?.steps ? null : step });
    },
  );
  #editor = new Editor(
    () => this.#repaint(STEP),
    (edits) => this.report({ edits }),
  );
  #panels = new Panels({
    repaint: (all) => this.#repaint(all ? STEP : POINTER),
    pick: (place) => this.#choose(place),
    editor: () => (this.#isOn("edit") ? this.#editor : null),
  });
  #gallery = new Gallery(
    (member) => this.#showAlone(member, this.#pinned),
    (member) => this.#showAlone(null, member === this.#pinned ? null : member),
  );
  #curves = new Curves(this.#transport);
  #toggles = {
    members: this.#toggle("Members"),
    tree: this.#toggle("Tree"),
    test: this.#toggle("Test points"),
    edit: this.#toggle("Edit points"),
  };
  #save = button(
    "Save picture",
    () => this.#view && savePicture(this.#picture, this.#view.theme, "ensemble-lab"),
    icon(DOWNLOAD),
  );
  #legend = element("ul", { class: "legend", "aria-label": "Legend" });
  #caption = element("p", { class: "caption" });
  #working = element("p", { class: "working" });
  #words = element(
    "div",
    { class: "words", tabindex: "0", role: "note" },
    this.#caption,
    this.#working,
  );
  #foot = element(
    "div",
    { class: "foot" },
    this.#curves.element,
    this.#gallery.element,
    this.#words,
  );
  #picture = element(
    "div",
    { class: "picture" },
    this.#panels.element,
    this.#editor.element,
    this.#legend,
    this.#foot,
  );
  #tools = element("div", { class: "tools" }, ...Object.values(this.#toggles), this.#save);
  element = element(
    "div",
    { class: "stage", role: "group", "aria-label": "Live picture", hidden: "" },
    ...SHEETS.map((name) => stylesheet(new URL(name, import.meta.url))),
    element("div", { class: "controls" }, this.#transport.element, this.#tools),
    this.#picture,
  );
  #resizes = new ResizeObserver(() => this.#repaint(LAYOUT));
  #stopFollowing = followPresenter(this.element, () => this.#repaint(LAYOUT));

  /** @param {(report: Report) => void} report */
  constructor(report) {
    this.report = report;
    this.#resizes.observe(this.#panels.element);
    this.#resizes.observe(this.#curves.surface);
    document.fonts.ready.then(() => this.#repaint(LAYOUT));
    this.element.onkeydown = (event) => {
      if (event.key === "z" && (event.ctrlKey || event.metaKey) && this.#isOn("edit"))
        this.#editor.undo();
      if (event.key === "Escape") this.#showAlone(null, null);
    };
  }

  /** @param {Scene} scene @param {Message} message
   * @param {boolean} current Whether Python had heard everything when it sent the message. */
  load(scene, message, current) {
    const { members, tree, test, edit } = this.#toggles;
    if (!this.#scene) edit.ariaPressed = String(message.editing);
    edit.hidden = !message.edits;
    this.#editor.limit = message.maxAdded;
    if (message.edits) this.#editor.load(scene, message.edits, current);
    if (current) this.#pick = message.pick;
    if (scene !== this.#scene) {
      this.#scene = scene;
      members.hidden = !scene.members;
      tree.hidden =
        !(scene.members?.alone instanceof TreeMaps) || scene.panels.some(({ diagram }) => diagram);
      test.hidden = !scene.testPoints?.x.length;
      this.#hovered = this.#panels.node = null;
      if ((this.#pinned ?? 0) >= (scene.members?.maps.count ?? 0)) this.#pinned = null;
      this.#transport.element.hidden = !scene.steps;
      this.#transport.configure({
        label: scene.stepName,
        count: Math.max(1, scene.steps),
        stretched: scene.stretched,
        describe: (step) => scene.stepLabels[step - 1] ?? `${step} of ${scene.steps}`,
      });
      this.#transport.show(this.#wanted ?? scene.steps);
      this.#curves.load(scene);
    }
    this.#repaint(LAYOUT);
  }

  /** @param {number | null} step */
  goTo(step) {
    this.#transport.stop();
    this.#transport.show(step ?? Infinity);
    [this.#wanted, this.#pinned] = [step, null];
    this.#repaint(STEP);
  }

  destroy() {
    cancelAnimationFrame(this.#frame);
    this.#scene = null;
    this.#transport.destroy();
    this.#gallery.destroy();
    this.#resizes.disconnect();
    this.#stopFollowing();
    this.element.remove();
  }

  /** @param {string} name */
  #toggle(name) {
    const made = button(name, () => {
      made.ariaPressed = String(made.ariaPressed !== "true");
      if (made === this.#toggles.members) {
        this.#toggles.tree.ariaPressed = made.ariaPressed;
        this.#pinned = this.#hovered = null;
      }
      this.#repaint(LAYOUT);
    });
    made.ariaPressed = "false";
    return made;
  }

  /** @param {"members" | "tree" | "test" | "edit"} name */
  #isOn(name) {
    return !this.#toggles[name].hidden && this.#toggles[name].ariaPressed === "true";
  }

  /** @param {number} step */
  #scrub(step) {
    this.#wanted = step === this.#scene?.steps ? null : step;
    this.#pinned = this.#panels.node = null;
    this.#repaint(STEP);
  }

  /** @param {number | null} hovered @param {number | null} pinned */
  #showAlone(hovered, pinned) {
    if (hovered === this.#hovered && pinned === this.#pinned) return;
    [this.#hovered, this.#pinned, this.#panels.node] = [hovered, pinned, null];
    this.#repaint(STEP);
  }

  /** @param {Place} place */
  #choose({ x, y }) {
    if (!this.#pick || !this.#scene) return;
    const [[left, right], [bottom, top]] = this.#scene.bounds;
    this.#pick = [(x - left) / (right - left), (y - bottom) / (top - bottom)];
    this.report({ pick: this.#pick });
    this.#repaint(POINTER);
  }

  /** However many things change within a frame, it is painted once. @param {number} level */
  #repaint(level) {
    if (this.#stale === NOTHING) this.#frame = requestAnimationFrame(() => this.#paint());
    this.#stale = Math.max(this.#stale, level);
  }

  #paint() {
    const [scene, level] = [this.#scene, this.#stale];
    this.#stale = NOTHING;
    if (!scene || !this.element.isConnected) return;
    if (level >= LAYOUT) this.#arrange(scene);
    const wasHurried = this.#view?.hurried;
    const view = (this.#view = this.#look(scene, level));
    if (level >= LAYOUT) {
      this.#legend.replaceChildren(...legendEntries(view));
      for (const panel of this.#panels.all) panel.measure();
      this.#curves.paint(view);
    }
    if (!this.#panels.all[0].width) return;
    if (level >= STEP) this.#paintStep(view);
    if (!view.hurried || view.picked || !wasHurried) this.#panels.paintOverlays(view);
    const drawn = `${scene.id}:${view.step}`;
    if (this.element.dataset.drawn !== drawn) this.element.dataset.drawn = drawn;
  }

  /** Show the parts that this scene and the toggles call for. @param {Scene} scene */
  #arrange(scene) {
    this.element.hidden = false;
    measureRoom(this.element);
    this.#panels.load(scene, this.#isOn("members"), this.#isOn("tree"));
    this.#gallery.element.hidden = !this.#isOn("members");
    this.#curves.element.hidden = !scene.curves.length || !scene.steps || this.#isOn("members");
    this.#words.hidden = !scene.captions.length && !scene.working.length;
    this.#foot.classList.toggle("tall", !this.#curves.element.hidden || this.#isOn("members"));
    this.#foot.hidden = this.#words.hidden && !this.#foot.classList.contains("tall");
    this.#editor.element.hidden = !this.#isOn("edit");
    this.#legend.hidden = this.#isOn("edit");
    this.element.classList.toggle("editing", this.#isOn("edit"));
  }

  /** @param {Scene} scene @param {number} level @returns {View} */
  #look(scene, level) {
    const step = scene.steps && this.#transport.step;
    const count = scene.members?.counts[Math.max(0, step - 1)] ?? 0;
    const [[left, right], [bottom, top]] = scene.bounds;
    const pick = this.#pick;
    return {
      ...{ scene, step, count },
      theme: this.#view && level < LAYOUT ? this.#view.theme : readTheme(this.element),
      member: this.#hovered ?? this.#pinned ?? Math.max(0, count - 1),
      hurried: this.#transport.dragging,
      showTest: this.#isOn("test"),
      linked: this.#panels.all.some(({ spec }) => spec.diagram),
      draft: this.#toggles.edit.hidden ? null : this.#editor.draft(),
      pointer: this.#panels.pointer?.place ?? null,
      picked: pick && { x: left + pick[0] * (right - left), y: bottom + pick[1] * (top - bottom) },
      node: this.#panels.node,
      reach: this.#isOn("edit") ? this.#editor.reach : 0,
    };
  }

  /** @param {View} view */
  #paintStep(view) {
    const { scene, step } = view;
    const caption = atStep(scene.captions, step);
    setText(this.#caption, caption);
    setText(this.#working, atStep(scene.working, step));
    const readings = curveReadings(scene, step).map(
      (value, i) => `${scene.curves[i].name} ${value}`,
    );
    const result = [readings.length && `${scene.curveName}: ${readings.join(", ")}`, caption];
    for (const panel of this.#panels.all) {
      panel.paint(view);
      const own = [panel.title.textContent, panel.describe(view)];
      const statesResult = !panel.spec.byMember && !panel.spec.diagram;
      panel.canvas.ariaLabel = [...own, ...(statesResult ? result : [])].filter(Boolean).join(". ");
    }
    if (!this.#curves.element.hidden) this.#curves.paintCursor(view);
    if (this.#isOn("members")) this.#gallery.update(view, this.#pinned);
  }
}
