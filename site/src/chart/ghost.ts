import type { ChartModel, Mark, Series } from './model.ts';

/** Adds the previous run as faded "ghost" series, if it was drawn on the same axes. */
export function withGhost(model: ChartModel, previous: ChartModel | undefined): ChartModel {
  const axes = ({ kind, x, y }: ChartModel): string => [kind, x.title, y.title].join();
  if (!previous || axes(previous) !== axes(model)) return model;
  // Bars keep their names across an edit, but perhaps not their places.
  const moved = (mark: Mark): Mark[] => {
    if (model.kind === 'line') return [mark];
    const name = previous.x.ticks.find(({ value }) => value === mark.x)?.label;
    const tick = model.x.ticks.find(({ label }) => label === name);
    return tick ? [{ ...mark, x: tick.value }] : [];
  };
  const ghosts = previous.series
    .filter(({ role }) => role === 'measured')
    .map((series): Series => {
      const style = model.series.find(({ label }) => label === series.label)?.style ?? series.style;
      return { label: series.label, role: 'previous', style, marks: series.marks.flatMap(moved) };
    });
  return { ...model, series: [...model.series, ...ghosts] };
}
