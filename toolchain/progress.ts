import { stripVTControlCharacters } from 'node:util';

const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';

/** Rewrites the current line of a terminal. Anywhere else it does nothing. */
export function showStatus(text: string): void {
  if (!process.stderr.isTTY) return;
  const line = stripVTControlCharacters(text).slice(0, (process.stderr.columns || 80) - 1);
  process.stderr.write(`\r\x1b[K${line}`);
}

export function showProgress(title: string, done: number): void {
  const filled = Math.round(done * 24);
  showStatus(`${title} ${'█'.repeat(filled)}${'░'.repeat(24 - filled)} ${Math.round(done * 100)}%`);
}

/** Runs one slow step, showing on standard error what it is and how long it has taken. */
export async function step<Result>(
  title: string,
  work: (onLine: (line: string) => void) => Promise<Result>,
): Promise<Result> {
  const started = Date.now();
  const elapsed = (): string => `${Math.round((Date.now() - started) / 1000)} s`;
  const { isTTY } = process.stderr;
  let detail = '';
  let frame = 0;
  const show = (): void => {
    if (isTTY) showStatus(`${SPINNER[frame++ % SPINNER.length]} ${title} (${elapsed()}) ${detail}`);
    else console.error(frame++ === 0 ? `${title} ...` : `  still working (${elapsed()})`);
  };
  show();
  const timer = setInterval(show, isTTY ? 100 : 20_000);
  try {
    const result = await work((line) => {
      detail = line;
    });
    showStatus('');
    console.error(`✓ ${title} (${elapsed()})`);
    return result;
  } finally {
    clearInterval(timer);
    showStatus('');
  }
}
