// A challenge's History panel: lists the learner's attempts, each of which can be restored.
import { element, find } from '../dom.ts';
import type { Attempt } from '../storage/attempts.ts';

function attemptItem(
  { at, source, status, score }: Attempt,
  replaceWith: (source: string) => void,
): HTMLElement {
  const when = new Date(at).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' });
  const words = {
    graded: `${score}`,
    incorrect: 'Incorrect',
    inconclusive: 'No score',
    draft: 'Not graded',
  };
  const restore = element('button', { class: 'link-button' }, 'Restore');
  restore.onclick = () => replaceWith(source);
  const code = element(
    'details',
    {},
    element('summary', {}, when),
    element('pre', { tabindex: '0' }, source),
  );
  return element('li', { 'data-status': status }, element('b', {}, words[status]), code, restore);
}

export function showAttempts(
  root: HTMLElement,
  attempts: Attempt[],
  replaceWith: (source: string) => void,
): void {
  const items = attempts.map((attempt) => attemptItem(attempt, replaceWith));
  find(root, '.challenge-history ol').replaceChildren(...items);
}
