import { launch } from '../../toolchain/bootstrap/launch.mjs';

await launch('grader/gradescope/autograder.ts', 'production');
