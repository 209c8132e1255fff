/** One entry in the browser's history for each page. */

const push = history.pushState.bind(history);

/** Streamlit adds an entry whenever the address changes, so Back would retrace every slider. */
export function keepOneEntryAPage() {
  history.pushState = (state, unused, url) =>
    new URL(url ?? "", location.href).pathname === location.pathname
      ? history.replaceState(state, unused, url)
      : push(state, unused, url);
}
