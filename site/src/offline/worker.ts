// Starts public/service-worker.js, for a host that needs it or a learner who saves the course.
import { siteUrl } from '../dom.ts';
import { reloadWithPresses } from '../startup/presses.ts';

const RELOADED = `hotloop/reloaded ${import.meta.env.BASE_URL}`;
/** Presses wait for the reload, so a worker that takes longer than this is left for the next page. */
const PATIENCE_MS = 15_000;

/** Resolves once the service worker is active. Throws if the browser does not allow one. */
export async function startServiceWorker(): Promise<void> {
  await navigator.serviceWorker.register(siteUrl('service-worker.js'));
  await navigator.serviceWorker.ready;
}

/**
 * Where the host sent no isolation headers, reloads through the service worker, and only once. It
 * settles only if the page stays.
 */
export async function isolate(): Promise<void> {
  try {
    if (crossOriginIsolated) return sessionStorage.removeItem(RELOADED);
    // If the worker controls the page already, a reload would change nothing.
    if (sessionStorage.getItem(RELOADED) || navigator.serviceWorker.controller) return;
    const late = new Promise((_, reject) => setTimeout(reject, PATIENCE_MS));
    await Promise.race([startServiceWorker(), late]);
    sessionStorage.setItem(RELOADED, 'yes');
    await reloadWithPresses();
  } catch {
    // The lessons can still be read, and a lab says why it cannot run.
  }
}
