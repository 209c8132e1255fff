/** The browser's side of the shell: presenter mode, reconnecting, scrolling and the learner's record. */

import { keepOneEntryAPage } from "./history.js";
import { onPresenterKey } from "./keys.js";
import { onReconnect } from "./reconnect.js";

const RECORD_KEY = "ensemble-lab.predictions.1";

/**
 * @typedef {Record<string, {question: string, right: boolean}>} Predictions
 * @typedef {object} Shell
 * @property {{presenting: boolean, jumps: number, record: Predictions}} data
 * @property {(name: string, value: unknown) => void} setStateValue
 */

keepOneEntryAPage();

let jumpsSeen = 0;
let lastSent = "";

/**
 * Add the server's entries to the stored ones, and return them all.
 * @param {Predictions} record
 * @returns {Predictions}
 */
function store(record) {
  try {
    const all = { ...record, ...JSON.parse(localStorage.getItem(RECORD_KEY) ?? "{}") };
    localStorage.setItem(RECORD_KEY, JSON.stringify(all));
    return all;
  } catch {
    return record; // Storage is switched off: the record lasts as long as the visit.
  }
}

/** @param {Shell} shell */
export default function ({ data, setStateValue }) {
  document.documentElement.toggleAttribute("data-present", data.presenting);
  window.removeEventListener("keydown", onPresenterKey, true);
  if (data.presenting) window.addEventListener("keydown", onPresenterKey, true);

  onReconnect(() => setStateValue("reconnected", Date.now()));

  if (data.jumps > jumpsSeen) document.querySelector("[data-testid=stMain]")?.scrollTo({ top: 0 });
  jumpsSeen = data.jumps;

  const all = store(data.record);
  const text = JSON.stringify(all);
  if (Object.keys(all).length > Object.keys(data.record).length && text !== lastSent) {
    lastSent = text;
    setStateValue("record", all);
  }
}
