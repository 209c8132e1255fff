/**
 * The stage's conversation with ensembles/ui/stage.py.
 *
 * Reports to Python are numbered, and each message back says which one it has heard. Until it has
 * heard the latest, its step and edits are out of date, and must not undo what the user has done.
 */

import { readHeader, readScene, sceneId } from "./scene.js";
import { Stage } from "./stage.js";

/**
 * @import { Edits } from "./editor.js"
 * @import { Scene } from "./scene.js"
 *
 * @typedef {object} Message
 * @property {number} heard
 * @property {number | null} step Null for the last.
 * @property {Edits | null} edits Null where points cannot be edited.
 * @property {number} maxAdded
 * @property {boolean} editing
 * @property {[number, number] | null} pick Fractions of the axes.
 *
 * @typedef {Partial<Pick<Message, "step" | "edits" | "pick">>} Report
 * @typedef {{data: Uint8Array, parentElement: ShadowRoot | HTMLElement,
 *   setStateValue: (name: string, value: unknown) => void}} Component
 */

class Conversation {
  stage = new Stage((report) => this.#send(report));
  /** @type {Component["setStateValue"]} */
  #setStateValue = () => {};
  #sent = 0;
  #received = 0;
  /** @type {Report} */
  #unheard = {};
  /** @type {number | null | undefined} */
  #agreedStep = undefined;
  /** @type {{id: string, scene: Promise<Scene>} | null} */
  #latest = null;

  /** @param {Component} component */
  async receive({ data, setStateValue }) {
    this.#setStateValue = setStateValue;
    const [header, bytes] = readHeader(data);
    const message = /** @type {Message} */ (header);
    const id = sceneId(bytes);
    if (this.#latest?.id !== id) this.#latest = { id, scene: readScene(bytes) };
    const turn = ++this.#received;
    const scene = await this.#latest.scene;
    if (turn !== this.#received) return;

    const current = message.heard >= this.#sent;
    if (current) [this.#sent, this.#unheard] = [message.heard, {}];
    this.stage.load(scene, message, current);
    if (current && message.step !== this.#agreedStep)
      this.stage.goTo((this.#agreedStep = message.step));
  }

  /** @param {Report} report */
  #send(report) {
    if ("step" in report) {
      if (report.step === this.#agreedStep) return;
      this.#agreedStep = report.step;
    }
    // A report may overtake an earlier one, so it repeats whatever has not been heard yet.
    this.#unheard = { ...this.#unheard, ...report };
    this.#setStateValue("report", { ...this.#unheard, number: ++this.#sent });
  }
}

/** @type {WeakMap<Node, Conversation>} */
const conversations = new WeakMap();

/** @param {Component} component */
export default function mount(component) {
  const { parentElement } = component;
  const conversation = conversations.get(parentElement) ?? new Conversation();
  conversations.set(parentElement, conversation);
  if (conversation.stage.element.parentNode !== parentElement)
    parentElement.append(conversation.stage.element);
  conversation.receive(component);
  return () => {
    conversation.stage.destroy();
    conversations.delete(parentElement);
  };
}
