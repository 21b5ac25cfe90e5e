export interface PageProgress {
  isDone: boolean;
  /** Whether a lab has been run, a guess made or a question answered. */
  isStarted: boolean;
}

/**
 * Where to continue: the furthest page that the learner has worked on or, if that is done, the next
 * that is not. After the last page it goes back for skipped ones. It is -1 if all are done.
 */
export function nextLesson(pages: PageProgress[]): number {
  const furthest = pages.findLastIndex(({ isDone, isStarted }) => isDone || isStarted);
  const onward = pages.findIndex(({ isDone }, index) => index >= furthest && !isDone);
  return onward >= 0 ? onward : pages.findIndex(({ isDone }) => !isDone);
}
