import { relative } from 'node:path';
import { ROOT } from '../../engine/node/paths.ts';
import { newChallenge } from '../../grader/new-challenge.ts';
import { newLab } from '../../toolchain/authoring/new-lab.ts';
import { printJson } from '../print/output.ts';

export interface NewOptions {
  from?: string;
  lab?: boolean;
  json?: boolean;
}

export function scaffold(name: string, { from, lab, json }: NewOptions): void {
  const made = lab ? newLab(ROOT, name, from) : newChallenge(name, from);
  const files = made.map((path) => relative('.', path));
  if (json) {
    printJson({ id: name, files });
    return;
  }
  const typed = /^[\w./~-]+$/.test(name) ? name : JSON.stringify(name);
  const next = lab ? `hotloop verify ${name} --record` : `hotloop check ${typed} --gain`;
  console.log(
    `${files.join('\n')}\n\nIt works as it stands. Make it your own, and then run:\n  ${next}`,
  );
}
