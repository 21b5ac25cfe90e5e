// The entry point of the sandboxed child process in which Node runs a module.
import { createRunner } from '../wasm/runner.ts';

const runner = createRunner((event) => process.send?.(event));
process.on('message', runner.handle);
process.on('uncaughtException', runner.crashed);
process.on('unhandledRejection', runner.crashed);
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
