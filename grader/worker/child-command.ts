import { scriptBeside } from '../../engine/node/paths.ts';
import type { ChildCommand } from './child.ts';
import type { ChildSettings } from './process.ts';

export function childCommand(settings: ChildSettings): ChildCommand {
  return { script: scriptBeside(import.meta, 'process'), args: [JSON.stringify(settings)] };
}
