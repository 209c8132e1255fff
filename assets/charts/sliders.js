/** A sweep's range inputs, and who has the say over them: the user or Python. */

import { element } from "../shared/dom.js";
import { Transport } from "../shared/transport.js";

/** @import { Slider, Values } from "./types.js" */

export class Sliders {
  element = element("div", { class: "sliders" });
  /** @type {Slider[]} */
  #sliders = [];
  /** @type {Transport[]} */
  #transports = [];
  /** The user has moved a slider and not yet let go. */
  held = false;
  /** Positions sent to Python that it has not yet sent back, oldest first. @type {string[]} */
  #awaited = [];
  #settled = "";

  /** @param {() => void} onMove @param {(values: Values) => void} onRelease */
  constructor(onMove, onRelease) {
    this.onMove = onMove;
    this.onRelease = onRelease;
  }

  /** @param {Slider[]} sliders */
  configure(sliders) {
    this.#sliders = sliders;
    this.#awaited = [];
    for (const spare of this.#transports.splice(sliders.length)) {
      spare.destroy();
      spare.element.remove();
    }
    const leading = sliders.find(({ play }) => play) ?? sliders[0];
    sliders.forEach(({ label, texts, play }, i) => {
      this.#transports[i] ??= this.#add();
      const describe = (/** @type {number} */ step) => texts[step - 1];
      const [count, clicked] = [texts.length, sliders[i] === leading];
      this.#transports[i].configure({ label, count, playable: play, clicked, describe });
    });
  }

  /** Take Python's values, unless the user has moved on since they were sent.
   * @param {Values} values */
  follow(values) {
    const steps = this.#sliders.map((slider) => slider.values.indexOf(values[slider.name]));
    const echo = this.#awaited.indexOf(steps.join());
    this.#awaited = echo < 0 ? [] : this.#awaited.slice(echo + 1);
    if (this.held || this.#awaited.length) return;
    steps.forEach((step, i) => this.#transports[i].show(step + 1));
    this.#settled = steps.join();
  }

  get positions() {
    return this.#transports.map((transport) => transport.step - 1);
  }

  /** @returns {Values} */
  get values() {
    const { positions } = this;
    return Object.fromEntries(this.#sliders.map((s, i) => [s.name, s.values[positions[i]]]));
  }

  #add() {
    const moved = () => {
      this.held = true;
      this.onMove();
    };
    const transport = new Transport(moved, () => this.#release());
    this.element.append(transport.element);
    return transport;
  }

  #release() {
    this.held = false;
    this.onMove();
    if (this.positions.join() === this.#settled) return;
    this.#settled = this.positions.join();
    this.#awaited.push(this.#settled);
    this.onRelease(this.values);
  }
}
