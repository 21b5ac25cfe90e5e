// Turns results into a description of a chart. It draws nothing and knows no DOM.
import type { Manifest } from '../../../engine/course/lab.ts';
import type { Point } from '../../../engine/harness/protocol.ts';
import { type MeasuredRow, measuredRows, type Results } from '../../../engine/measure/results.ts';
import type { Estimate } from '../../../engine/measure/statistics.ts';
import {
  formatArgument,
  formatQuantity,
  formatRatio,
  formatThreads,
  formatTime,
  type Wording,
} from '../../../engine/report/format.ts';
import { describeArguments } from '../../../engine/report/sentence.ts';
import { workUnit } from '../../../engine/report/table.ts';
import { amdahl } from './amdahl.ts';

export type ChartHints = Wording & Partial<Pick<Manifest, 'chart'>>;

export interface Mark {
  x: number;
  y: number;
  low?: number;
  high?: number;
}

export interface Series {
  label: string;
  role: 'measured' | 'previous' | 'modelled' | 'ideal';
  /** Which colour and shape. */
  style: number;
  marks: Mark[];
}

export interface ChartModel {
  kind: 'line' | 'bar';
  x: { title: string; log: boolean; ticks: { value: number; label: string }[] };
  y: { title: string; log: boolean; format(value: number): string; tick(value: number): string };
  series: Series[];
}

/** What runs along the bottom: one of the arguments, the thread count, or each point by name. */
type Across = number | 'threads' | 'name';

const distinct = <Value>(values: Value[]): Value[] => [...new Set(values)];
const varies = (points: Point[], of: (point: Point) => unknown): boolean =>
  distinct(points.map(of)).length > 1;

function chooseAcross(points: Point[], hints: ChartHints): Across {
  const shared = Math.min(...points.map(({ args }) => args.length));
  const argument = Array.from({ length: shared }, (_, i) => i).find((i) =>
    varies(points, ({ args }) => args[i]),
  );
  const threads = varies(points, (point) => point.threads);
  if (threads && (argument === undefined || hints.chart?.x === 'threads')) return 'threads';
  return argument ?? 'name';
}

function horizontalAxis(points: Point[], across: Across, hints: ChartHints): ChartModel['x'] {
  if (across === 'name') {
    const sameName = distinct(points.map(({ variant }) => variant)).length < points.length;
    const label = (point: Point): string => (sameName ? point.name : point.variant);
    return {
      title: '',
      log: false,
      ticks: points.map((p) => ({ value: p.index, label: label(p) })),
    };
  }
  const values = distinct(points.map((point) => positionOf(point, across))).sort((a, b) => a - b);
  if (across === 'threads') {
    const ticks = values.map((value) => ({ value, label: String(value) }));
    return { title: 'Threads', log: false, ticks };
  }
  const wording = across === 0 ? hints : {};
  const [first = 0, last = 0] = [values[0], values.at(-1)];
  const middle = values[Math.floor((values.length - 1) / 2)] ?? 0;
  return {
    title: wording.argument?.label ?? (points[0]?.argNames[across] || `state.range(${across})`),
    // A sweep that multiplies would crowd against the left edge of an even axis.
    log: first > 0 && last >= 8 * first && middle < last / 3,
    ticks: values.map((value) => ({ value, label: formatArgument(value, wording) })),
  };
}

function positionOf(point: Point, across: Across): number {
  if (across === 'name') return point.index;
  return across === 'threads' ? point.threads : (point.args[across] ?? 0);
}

/** Names a point's line by whatever varies between the lines. */
function labeller(points: Point[], across: Across, hints: ChartHints): (point: Point) => string {
  if (across === 'name') return () => 'this run';
  const parts = [
    (point: Point) => point.variant,
    (point: Point) => describeArguments(point, hints, typeof across === 'number' ? across : -1),
    (point: Point) => (across === 'threads' ? '' : formatThreads(point.threads)),
  ].filter((part) => varies(points, part));
  return (point) =>
    parts
      .map((part) => part(point))
      .filter(Boolean)
      .join(', ') || (point.threads > 1 ? formatThreads(point.threads) : point.variant);
}

interface Quantity extends Omit<ChartModel['y'], 'log'> {
  name: 'time' | 'rate' | 'speedup';
  of(row: MeasuredRow): Estimate | undefined;
}

function chooseQuantity(results: Results, across: Across, hints: ChartHints): Quantity {
  const unit = workUnit(measuredRows(results.rows), hints);
  const threads = distinct(results.points.map((point) => point.threads));
  const wanted = hints.chart?.y ?? (across === 'threads' ? 'rate' : 'time');
  if (wanted === 'speedup' && threads.includes(1) && threads.length > 1) {
    const of = ({ point }: MeasuredRow): Estimate | undefined =>
      point.threads === 1
        ? { value: 1, low: 1, high: 1 }
        : results.comparisons.find(
            ({ baseline, variant }) => variant.index === point.index && baseline.threads === 1,
          )?.speedup;
    const tick = (value: number): string => `${formatQuantity(value)}x`;
    return { name: 'speedup', title: 'Speed-up over 1 thread', format: formatRatio, tick, of };
  }
  if (wanted === 'rate') {
    const of = (row: MeasuredRow): Estimate => {
      const { value, low, high } = unit.time(row);
      return { value: 1e9 / value, low: 1e9 / high, high: 1e9 / low };
    };
    const plural = unit.name.replace(/^./, (letter) => letter.toUpperCase());
    const title = `${plural}s per second (higher is better)`;
    return { name: 'rate', title, format: formatQuantity, tick: formatQuantity, of };
  }
  const title = `Time per ${unit.name} (lower is better)`;
  return { name: 'time', title, format: formatTime, tick: formatTime, of: unit.time };
}

export function chartModel(results: Results, hints: ChartHints = {}): ChartModel {
  const across = chooseAcross(results.points, hints);
  const quantity = chooseQuantity(results, across, hints);
  // Against itself, one thread is a flat line at 1 that says nothing.
  const points = results.points.filter(
    (point) => quantity.name !== 'speedup' || across === 'threads' || point.threads > 1,
  );
  const rows = new Map(measuredRows(results.rows).map((row) => [row.point.index, row]));
  const lines = [...Map.groupBy(points, labeller(points, across, hints))];

  const measured = lines.map(([label, members], style): Series => {
    const marks = members.flatMap((point) => {
      const row = rows.get(point.index);
      const estimate = row && quantity.of(row);
      const x = positionOf(point, across);
      return estimate ? [{ x, y: estimate.value, low: estimate.low, high: estimate.high }] : [];
    });
    return { label, role: 'measured', style, marks: marks.sort((a, b) => a.x - b.x) };
  });

  const x = horizontalAxis(points, across, hints);
  const { cores } = results.machine;
  const guides: Series[] = [];
  if (across === 'threads' && quantity.name !== 'time')
    guides.push(...idealLine(measured, x, cores));
  if (hints.chart?.model === 'amdahl' && quantity.name === 'speedup') {
    guides.push(...lines.map(([, [point]], style) => amdahlCurve(point, style, across, x, cores)));
  }

  const heights = measured.flatMap(({ marks }) => marks.map(({ y }) => y));
  const log = across !== 'name' && Math.max(...heights) > 100 * Math.min(...heights);
  const { title, format, tick } = quantity;
  return {
    kind: across === 'name' ? 'bar' : 'line',
    x,
    y: { title, format, tick, log },
    series: [...measured, ...guides],
  };
}

function wholeNumbers({ ticks }: ChartModel['x']): number[] {
  const [first = 0, last = 0] = [ticks[0]?.value, ticks.at(-1)?.value];
  return Array.from({ length: Math.min(last - first, 100) + 1 }, (_, i) => first + i);
}

function idealLine(measured: Series[], x: ChartModel['x'], cores: number): Series[] {
  const alone = measured.flatMap(({ marks }) => marks.filter((mark) => mark.x === 1));
  if (alone.length === 0) return [];
  const best = Math.max(...alone.map(({ y }) => y));
  const marks = wholeNumbers(x).map((n) => ({ x: n, y: best * Math.min(n, cores) }));
  return [{ label: `ideal on ${cores} cores`, role: 'ideal', style: 0, marks }];
}

function amdahlCurve(
  point: Point | undefined,
  style: number,
  across: Across,
  x: ChartModel['x'],
  cores: number,
): Series {
  const marks = wholeNumbers(x).map((at) => {
    const percent = across === 0 ? at : (point?.args[0] ?? 0);
    const threads = across === 'threads' ? at : (point?.threads ?? 1);
    return { x: at, y: amdahl(percent / 100, Math.min(threads, cores)) };
  });
  return { label: "Amdahl's law (modelled)", role: 'modelled', style, marks };
}

/** Adds the previous run as a ghost, if it was drawn on the same axes. */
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
