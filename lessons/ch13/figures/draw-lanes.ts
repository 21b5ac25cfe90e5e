import type { Span } from '@figures/timeline.ts';

/** Replaces what the lanes of a `Timeline` show. */
export function drawLanes(figure: HTMLElement, lanes: Span[][]): void {
  for (const [index, lane] of figure.querySelectorAll('.lane-spans').entries()) {
    const parts = (lanes[index] ?? []).map(({ kind, length, label = '' }) => {
      const part = document.createElement('span');
      part.className = `span ${kind}`;
      part.style.setProperty('--length', String(length));
      part.textContent = label;
      return part;
    });
    lane.replaceChildren(...parts);
  }
}
