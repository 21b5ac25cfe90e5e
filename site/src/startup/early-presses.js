// A page's buttons can be pressed before its scripts have arrived, and before the reload that gives
// it threads. This script keeps those presses, and makes them again when the page is ready.
// It is inlined in every page's head, and uses no syntax newer than ES2015.
(() => {
  const CONTROLS = 'button, input[type="checkbox"], input[type="radio"], .listing [data-line]';
  const KEY = 'hotloop/presses';
  /** @type {{ name: string, nth: number }[]} */
  let presses = [];
  /** How many things the page still waits for. The first is its own scripts. */
  let waits = 1;
  let isReloading = false;

  /**
   * A press is kept by its control's name, since a script or a reload may replace the element.
   * @param {Element} control
   */
  const nameOf = (control) =>
    `${control.tagName} ${control.getAttribute('data-action') || control.textContent}`;
  /** @param {string} name */
  const controlsNamed = (name) =>
    Array.from(document.querySelectorAll(CONTROLS)).filter((one) => nameOf(one) === name);

  /** The next page may start before this one gets `pagehide`, so presses are stored as they come. */
  function store() {
    sessionStorage.setItem(KEY, JSON.stringify({ path: location.pathname, presses }));
  }

  /** @param {MouseEvent} event */
  function keep(event) {
    const control = waits > 0 && event.target instanceof Element && event.target.closest(CONTROLS);
    if (!control) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    const name = nameOf(control);
    const nth = controlsNamed(name).indexOf(control);
    // Someone who sees nothing happen presses again, and means it only once.
    presses = presses.filter((press) => press.name !== name || press.nth !== nth);
    presses.push({ name, nth });
    control.setAttribute('data-waiting', '');
    if (isReloading) store();
  }

  /** @param {KeyboardEvent} event */
  function keepShortcut(event) {
    const isRun = waits > 0 && event.key === 'Enter' && (event.ctrlKey || event.metaKey);
    const workbench =
      isRun && event.target instanceof Element && event.target.closest('.workbench');
    if (!workbench) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    /** @type {HTMLElement} */ (workbench.querySelector('[data-action="run"]')).click();
  }

  function endWait() {
    if (--waits > 0) return;
    for (const control of Array.from(document.querySelectorAll('[data-waiting]'))) {
      control.removeAttribute('data-waiting');
    }
    for (const press of presses.splice(0)) {
      const control = controlsNamed(press.name)[press.nth];
      if (control instanceof HTMLElement) control.click();
    }
  }

  addEventListener('click', keep, true);
  addEventListener('keydown', keepShortcut, true);
  document.addEventListener('DOMContentLoaded', endWait);
  // presses.ts sends these two events.
  addEventListener('hotloop:hold-presses', (event) => {
    waits++;
    /** @type {CustomEvent<Promise<unknown>>} */ (event).detail.then(endWait, endWait);
  });
  addEventListener('hotloop:carry-presses', () => {
    isReloading = true;
    store();
  });
  try {
    const stored = JSON.parse(sessionStorage.getItem(KEY) || '{}');
    if (stored.path === location.pathname) presses = stored.presses;
    sessionStorage.removeItem(KEY);
  } catch (_) {
    // A page with no storage never reloads itself, so it has no presses to carry over.
  }
})();
