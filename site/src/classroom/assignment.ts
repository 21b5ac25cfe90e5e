// An assignment is a challenge's page with one more button.

import { openWorkspace, type Workspace } from '../challenge/workspace.ts';
import type { PageChallenge } from '../workbench/subject.ts';
import { send } from './send.ts';

/** What classroom/web/views/workbench.ts gives. */
interface Given extends Workspace {
  challenge: PageChallenge;
  submitTo: string;
  confirm?: string;
}

export function openAssignment(root: HTMLElement): void {
  const given: Given = JSON.parse(root.dataset.assignment ?? '');
  const bench = openWorkspace(root, given.challenge, given);
  void bench.openEditor();
  const submit = bench.button('submit');
  submit.onclick = async () => {
    if (given.confirm && !confirm(given.confirm)) return;
    const body = new FormData();
    body.set('source', bench.source);
    submit.disabled = true;
    const problem = await send(given.submitTo, body);
    if (!problem) return;
    submit.disabled = false;
    bench.notify(problem);
  };
  submit.disabled = false;
}
