import { browserPlatform } from '../browser/identity.ts';
import { element, find, siteUrl } from '../dom.ts';
import { exportToFile } from '../storage/export.ts';
import { requestPersistence } from '../storage/persistence.ts';

/**
 * Asks the browser to keep the learner's work, and offers the export if WebKit will not. Other
 * browsers often refuse too, but they delete nothing until the disk is full.
 */
export async function keepWork(workbench: HTMLElement): Promise<void> {
  const answer = await requestPersistence();
  if (answer !== 'refused' || browserPlatform().runner !== 'webkit') return;
  const save = element('button', { class: 'link-button' }, 'Export your work');
  const dismiss = element('button', { class: 'link-button' }, 'Dismiss');
  const text = element(
    'span',
    {},
    'This browser may delete your code and progress if you stay away for a week. An export is a ' +
      'backup, which you can import under ',
    element('a', { href: siteUrl('challenges/#transfer') }, 'Challenges'),
    '.',
  );
  const note = element(
    'p',
    { class: 'workbench-foot storage-note', role: 'status' },
    text,
    save,
    dismiss,
  );
  save.onclick = exportToFile;
  dismiss.onclick = () => {
    note.remove();
    find(workbench, '[data-action="run"]').focus({ preventScroll: true });
  };
  // Below the editor, the note does not move the line that is being typed.
  find(workbench, '.workbench-code').append(note);
}
