import { element } from '../dom.ts';
import type { ChartModel, Series } from './model.ts';
import { colourOf, shapeOf } from './styles.ts';

function nameOf({ role, label }: Series): string {
  return role === 'previous' ? 'previous run' : label;
}

/** One entry for each measured line, and one for each kind of guide. Bars are named on their axis. */
export function legendItems({ kind, series }: ChartModel): HTMLElement[] {
  const listed = series.filter(({ role }) => kind === 'line' || role !== 'measured');
  return [...Map.groupBy(listed, nameOf)].map(([name, [first]]) => {
    const key = element('span', { class: `key ${first?.role}`, 'aria-hidden': 'true' });
    if (first?.role === 'measured') {
      key.textContent = shapeOf(first.style).glyph;
      key.style.color = colourOf(first.style);
    }
    return element('li', {}, key, name);
  });
}
