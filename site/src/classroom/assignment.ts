// An assignment is a challenge's page with one more button.

import { openWorkspace, type Workspace } from '../challenge/workspace.ts';
import { type PageChallenge, solutionSource } from '../workbench/subject.ts';
import { send } from './send.ts';

/** The data that the classroom's server puts in an assignment's page. */
interface AssignmentData extends Workspace {
  challenge: PageChallenge;
  submitTo: string;
  confirm?: string;
}

export function openAssignment(root: HTMLElement): void {
  const data: AssignmentData = JSON.parse(root.dataset.assignment ?? '');
  const workbench = openWorkspace(root, data.challenge, data);
  void workbench.openEditor();
  const submit = workbench.button('submit');
  submit.onclick = async () => {
    if (data.confirm && !confirm(data.confirm)) return;
    const body = new FormData();
    body.set('source', solutionSource(workbench.project));
    submit.disabled = true;
    const problem = await send(data.submitTo, body);
    if (!problem) return;
    submit.disabled = false;
    workbench.notify(problem);
  };
  submit.disabled = false;
}
