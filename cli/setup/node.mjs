import { install } from './installers.mjs';
import { findProgram, SetupError } from './processes.mjs';

/** The first to run TypeScript and to have a stable permission model, for the sandbox. */
const NODE_MAJOR = 24;

/**
 * This Node if it is new enough, and otherwise one that is installed for the purpose.
 * @returns {Promise<string>}
 */
export async function ensureNode() {
  if (Number.parseInt(process.versions.node, 10) >= NODE_MAJOR) return process.execPath;
  const folders = await install({
    title: `Node ${NODE_MAJOR}`,
    conda: [`nodejs=${NODE_MAJOR}`],
    emsdk: 'node-24.7.0-64bit',
    byHand: `  nvm install ${NODE_MAJOR}    (or use the installer at https://nodejs.org)`,
  });
  const node = findProgram(['node'], folders);
  if (!node)
    throw new SetupError(`Node is missing from ${folders[0]}. Delete that folder and retry.`);
  return node;
}
