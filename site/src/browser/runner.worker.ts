import { HotloopError } from '../../../engine/errors.ts';
import { createRunner } from '../../../engine/wasm/runner.ts';

const runner = createRunner((event) => postMessage(event));
addEventListener('message', ({ data }) => runner.handle(data));
addEventListener('error', (event) => {
  event.preventDefault();
  // A thread whose script could not be fetched raises an event with nothing in it.
  const neverStarted = event.error instanceof Event && !(event.error instanceof ErrorEvent);
  const message = 'A thread could not be started. Check the connection, then run again.';
  runner.crashed(neverStarted ? new HotloopError('setup', message) : (event.error ?? event));
});
addEventListener('unhandledrejection', (event) => {
  event.preventDefault();
  runner.crashed(event.reason);
});
