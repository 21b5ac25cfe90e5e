// The UBSan button: builds the code with the sanitizer, runs it briefly, and reports the findings.

import { type Diagnostic, toFailure } from '../../../../engine/errors.ts';
import type { Rules } from '../../../../engine/measure/results.ts';
import { checkForUndefined } from '../../../../engine/run/undefined.ts';
import type { Project } from '../../../../engine/source/project.ts';
import { launchInBrowser } from '../../browser/launch.ts';
import { requireThreads } from '../../browser/run.ts';
import type { Place } from '../../code/place.ts';
import { element } from '../../dom.ts';
import { problemItems } from '../../ui/problems.ts';
import { STAGES } from '../../ui/status-line.ts';
import type { Job } from '../job.ts';

const LIMITS =
  'It sees only the inputs and paths that ran, and only some kinds: not data races, ' +
  'uninitialised values, or a pointer that strays outside its allocation.';

/** Resolves to undefined if the job was stopped. */
export async function runUbsan(
  project: Project,
  rules: Rules | undefined,
  job: Job,
  goTo: (place: Place) => void,
): Promise<{ items: HTMLElement[]; diagnostics: Diagnostic[] } | undefined> {
  try {
    requireThreads();
    const { module } = await job.compile('sanitize', project);
    await job.withCpu(STAGES.run, () =>
      checkForUndefined(launchInBrowser(module, project), project, { signal: job.signal, rules }),
    );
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
