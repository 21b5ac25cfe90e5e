// How a page's modules talk to early-presses.js, which is inline and so exports nothing.

/** Keeps presses back until `ready` settles, for a page that is not ready when its scripts have run. */
export function holdPressesUntil<Result>(ready: Promise<Result>): Promise<Result> {
  dispatchEvent(new CustomEvent('hotloop:hold-presses', { detail: ready }));
  return ready;
}

/** Reloads the page, which then makes the presses that were being kept. It never settles. */
export function reloadWithPresses(): Promise<never> {
  dispatchEvent(new CustomEvent('hotloop:carry-presses'));
  location.reload();
  return new Promise(() => {});
}
