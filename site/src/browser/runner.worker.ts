import { createRunner } from '../../../engine/wasm/runner.ts';

const runner = createRunner((event) => postMessage(event));
addEventListener('message', ({ data }) => runner.handle(data));
addEventListener('error', (event) => {
  event.preventDefault();
  runner.crashed(event.error ?? event);
});
addEventListener('unhandledrejection', (event) => {
  event.preventDefault();
  runner.crashed(event.reason);
});
