// The entry point of the npm scripts for working on Hotloop itself: test, lint, bench and dev.
import { launch } from '../toolchain/bootstrap/launch.mjs';

await launch('scripts/main.ts', process.argv[2] === 'dev' ? 'production' : 'development');
