// A challenge's page: keeps the learner's code and attempts, and reveals the hints and the solution.
import { messageOf } from '../../../engine/errors.ts';
import { element, find, showText } from '../dom.ts';
import {
  type Attempt,
  asDraft,
  bestScore,
  challengeDraft,
  challengeHistory,
  type History,
  isSolved,
  NO_HISTORY,
  withAttempts,
} from '../storage/attempts.ts';
import type { PageChallenge } from '../workbench/subject.ts';
import { ChallengeBench } from './grade-panel.ts';

export interface Workspace {
  /** What the browser keeps the work under. */
  key: string;
  /** The code to begin with, where the browser has none. */
  start: string;
}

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

export function openWorkspace(
  root: HTMLElement,
  challenge: PageChallenge,
  { key, start }: Workspace,
): ChallengeBench {
  const help = find(document, '.challenge-help');
  const [draft, record] = [challengeDraft(key), challengeHistory(key)];
  const savedSource = (): string => draft.read()?.source ?? start;
  const history = (): History => record.read() ?? NO_HISTORY;

  const bench = new ChallengeBench(find(root, '.bench'), challenge, savedSource(), {
    save: (source) =>
      draft.write(
        source === start && start === challenge.starter ? undefined : { version: 1, source },
      ),
    onChange: showCode,
    onGraded: (source, { status, score }) => remember({ at: Date.now(), source, status, score }),
  });

  function update(changed: History): void {
    if (!record.write(changed)) {
      bench.notify(
        'This browser’s storage is full or blocked, so your history is not being saved.',
      );
    }
    showHistory();
    showHelp();
  }

  function remember(attempt: Attempt): void {
    update(withAttempts(history(), [attempt]));
  }

  /** Whatever was in the editor goes into the history first. */
  function replaceWith(source: string): void {
    if (bench.source !== challenge.starter) remember(asDraft(bench.source, Date.now()));
    bench.setSource(source);
    bench.save();
    bench.button('run').focus();
  }

  function showCode(): void {
    const edited = bench.source !== challenge.starter;
    bench.button('reset').disabled = !edited;
    // The listing can show only the starter.
    if (edited) void bench.openEditor();
  }

  function showHistory(): void {
    const best = bestScore(history());
    const badge = best === undefined ? '' : `${isSolved(history()) ? 'solved' : 'best'}: ${best}`;
    showText(find(root, '.bench-badge'), badge);
    find(root, '.challenge-history ol').replaceChildren(
      ...history().attempts.map((one) => attemptItem(one, replaceWith)),
    );
  }

  const hints = [...help.querySelectorAll<HTMLElement>(':scope > ol > li')];
  const hintButton = find(help, '[data-action="hint"]');
  // An assignment's page has no solution.
  const solution = help.querySelector<HTMLElement>('[data-part="solution"]');

  function showHelp(): void {
    const { hints: shown, sawSolution } = history();
    for (const [index, hint] of hints.entries()) hint.hidden = index >= shown;
    hintButton.hidden = shown >= hints.length;
    hintButton.textContent = `Show hint ${shown + 1} of ${hints.length}`;
    if (!solution) return;
    solution.hidden = !sawSolution && !isSolved(history());
    find(help, '[data-part="locked"]').hidden = !solution.hidden;
  }

  hintButton.onclick = () => {
    update({ ...history(), hints: history().hints + 1 });
    hints[history().hints - 1]?.focus();
  };
  help.querySelector('[data-action="solution"]')?.addEventListener('click', () => {
    update({ ...history(), sawSolution: true });
    solution?.focus({ preventScroll: true });
  });
  bench.button('reset').onclick = () => replaceWith(challenge.starter);
  bench.button('cmake').onclick = () =>
    import('./download.ts')
      .then(({ downloadChallenge }) => downloadChallenge(challenge, bench.source))
      .catch((error: unknown) => bench.notify(messageOf(error)));

  draft.watch(() => bench.setSource(savedSource()));
  record.watch(() => {
    showHistory();
    showHelp();
  });
  showCode();
  showHistory();
  showHelp();
  return bench;
}
