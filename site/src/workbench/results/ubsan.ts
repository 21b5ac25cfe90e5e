// The UBSan button: builds the code with its checks, calls it briefly, and words what comes of that.

import { type Diagnostic, toFailure } from '../../../../engine/errors.ts';
import type { Rules } from '../../../../engine/measure/results.ts';
import { checkForUndefined } from '../../../../engine/run/undefined.ts';
import type { Project } from '../../../../engine/source/project.ts';
import { runCompiler } from '../../browser/compiler.ts';
import { withCpu } from '../../browser/cpu-lock.ts';
import { launchInBrowser } from '../../browser/launch.ts';
import { requireThreads, type Stage } from '../../browser/run.ts';
import { element } from '../../dom.ts';
import { problemItems } from '../../ui/problems.ts';
import type { Place } from '../editor/editor.ts';

interface Options {
  signal: AbortSignal;
  rules?: Rules;
  onStage(stage: Stage): void;
  goTo(place: Place): void;
}

const LIMITS =
  'It sees only the inputs and paths that ran, and only some kinds: not data races, ' +
  'uninitialised values, or a pointer that strays outside its allocation.';

/** Resolves to nothing if it was stopped. */
export async function findUndefined(
  project: Project,
  { signal, rules, onStage, goTo }: Options,
): Promise<{ items: HTMLElement[]; diagnostics: Diagnostic[] } | undefined> {
  const lock = { signal, onWaiting: () => onStage('wait') };
  try {
    requireThreads();
    const { module } = await runCompiler('sanitize', project, { ...lock, onStage });
    await withCpu(() => {
      onStage('run');
      return checkForUndefined(launchInBrowser(module), project, { signal, rules });
    }, lock);
    const title = element('strong', {}, 'UBSan found no undefined behaviour. ');
    const box = element('p', { class: 'problem clean', role: 'status' }, title, LIMITS);
    return { items: [box], diagnostics: [] };
  } catch (error) {
    const failure = toFailure(error);
    if (failure.kind === 'cancelled') return undefined;
    const { diagnostics = [] } = failure;
    const isFinding = failure.kind === 'crash' && diagnostics.length > 0;
    const title = isFinding ? 'UBSan found undefined behaviour' : undefined;
    const items = problemItems(failure, { compiler: [], measurement: [] }, goTo, title);
    return { items, diagnostics };
  }
}
