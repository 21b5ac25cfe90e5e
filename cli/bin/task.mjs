// The entry point of the npm scripts for working on Hotloop itself: test, lint, bench and dev.
import { launch } from '../setup/launch.mjs';

await launch('../tasks/main.ts', process.argv[2] === 'dev' ? 'product' : 'development');
