/** Noticing that the server is back. */

const STATE = "data-test-connection-state";

/** @type {MutationObserver | undefined} */
let watcher;

/**
 * A restarted server knows nothing of an open page until it has run it once, and would ignore the
 * first move. Streamlit reconnects without that run, so `rerun` must ask for it.
 * @param {() => void} rerun
 */
export function onReconnect(rerun) {
  const app = document.querySelector(`[${STATE}]`);
  watcher?.disconnect();
  if (!app) return;
  watcher = new MutationObserver(() => {
    if (app.getAttribute(STATE) === "CONNECTED") rerun();
  });
  watcher.observe(app, { attributeFilter: [STATE] });
}
