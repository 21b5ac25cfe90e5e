#!/usr/bin/env node
import { launch } from '../../toolchain/bootstrap/launch.mjs';

await launch('cli/main.ts', 'production');
