// Starts public/service-worker.js, for a host that needs it or a learner who saves the course.
import { siteUrl } from '../dom.ts';

const RELOADED = `hotloop/reloaded ${import.meta.env.BASE_URL}`;

/** Resolves once the service worker is active. Throws if the browser does not allow one. */
export async function startServiceWorker(): Promise<void> {
  await navigator.serviceWorker.register(siteUrl('service-worker.js'));
  await navigator.serviceWorker.ready;
}

/** Where the host sent no isolation headers, reloads through the service worker, and only once. */
export async function isolate(): Promise<void> {
  try {
    if (crossOriginIsolated) return sessionStorage.removeItem(RELOADED);
    // If the worker controls the page already, a reload would change nothing.
    if (sessionStorage.getItem(RELOADED) || navigator.serviceWorker.controller) return;
    await startServiceWorker();
    sessionStorage.setItem(RELOADED, 'yes');
    location.reload();
  } catch {
    // The lessons can still be read, and a lab says why it cannot run.
  }
}
