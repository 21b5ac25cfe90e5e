// An explanation in words, for the page and the terminal alike.
import { formatArgument, formatQuantity, formatThreads, type Labels } from '../report/format.ts';
import type { CacheLine, LineCounts, Race, RaceAccess, Variant } from './explanation.ts';
import {
  COSTLY_METRICS,
  type Counts,
  countsFrom,
  isCacheMiss,
  METRIC_LABELS,
  METRICS,
  type Metric,
  prefetchableShare,
  totalWeight,
  weight,
} from './metrics.ts';
import type { Setting } from './points.ts';

/** A variant as it is shown: by a short name, and with its counts for one unit of work. */
export interface Column extends Variant {
  label: string;
}

export interface Comparison {
  /** Such as "per order" or "in total". */
  per: string;
  columns: Column[];
  /** The metrics that are above zero in at least one variant. */
  metrics: Metric[];
}

export interface Finding {
  sentence: string;
  /** What the sentence is about, and so what to show first. */
  column: Column;
  metric: Metric;
}

/** Variants whose weights are within this share of each other are alike. */
const ALIKE = 0.1;
/** A line is contended if it moved this often in the whole run, for this share of the weight. */
const CONTENDED = { transfers: 50, share: 0.01 };

export function formatCount(count: number): string {
  return count > 0 && count < 0.001 ? '<0.001' : formatQuantity(count);
}

export function countOf(count: number, metric: Metric): string {
  const text = formatCount(count);
  return `${text} ${METRIC_LABELS[metric][text === '1' ? 'one' : 'many']}`;
}

export const formatShare = (share: number): string => `${Math.round(100 * share)}%`;

function describeArguments(args: number[], labels: Labels): string {
  const text = args.map((arg, i) => formatArgument(arg, i === 0 ? labels : {})).join(', ');
  return text && (labels.argument?.phrase.replace('{}', text) ?? text);
}

export function describeSetting({ args, threads }: Setting, labels: Labels): string {
  const parts = [describeArguments(args, labels), threads > 1 ? formatThreads(threads) : ''];
  return parts.filter(Boolean).join(', ') || formatThreads(threads);
}

function labelOf(variant: Variant, all: Variant[], labels: Labels): string {
  const differ = (key: (one: Variant) => unknown): boolean => new Set(all.map(key)).size > 1;
  const details = [
    differ(({ args }) => args.join()) ? describeArguments(variant.args, labels) : '',
    differ(({ threads }) => threads) ? formatThreads(variant.threads) : '',
  ].filter(Boolean);
  return details.length > 0 ? `${variant.variant} (${details.join(', ')})` : variant.variant;
}

function isContended(line: CacheLine, { totals, iterations }: Variant): boolean {
  const transfers = line.false_sharing + line.true_sharing;
  const own = weight({ ...totals, true_sharing: transfers }, 'true_sharing');
  return (
    transfers * (iterations || 1) >= CONTENDED.transfers &&
    own >= CONTENDED.share * totalWeight(totals)
  );
}

/** Counts are for one item if every variant counts items, and otherwise for one iteration. */
export function compare(variants: Variant[], labels: Labels = {}): Comparison {
  const hasItems = variants.every((one) => one.items_per_iteration);
  const columns = variants.map((variant): Column => {
    const work = (hasItems && variant.items_per_iteration) || 1;
    const scaled = <Part extends Counts>(part: Part): Part => ({
      ...part,
      ...countsFrom((metric) => part[metric] / work),
    });
    return {
      ...variant,
      label: labelOf(variant, variants, labels),
      totals: scaled(variant.totals),
      lines: variant.lines.map(scaled),
      functions: variant.functions.map(scaled),
      cache_lines: variant.cache_lines
        .filter((line) => isContended(line, variant))
        .map((line) => ({
          ...line,
          false_sharing: line.false_sharing / work,
          true_sharing: line.true_sharing / work,
        })),
    };
  });
  const unit = hasItems ? (labels.item ?? 'item') : 'iteration';
  return {
    per: variants.every(({ iterations }) => iterations === 0) ? 'in total' : `per ${unit}`,
    columns,
    metrics: METRICS.filter((metric) => columns.some(({ totals }) => totals[metric] > 0)),
  };
}

function greatest<Item>(items: Item[], size: (item: Item) => number): Item | undefined {
  return items.toSorted((a, b) => size(b) - size(a))[0];
}

export function countAt(
  column: Column,
  at: { file: string; line: number },
  metric: Metric,
): number {
  return column.lines.find(({ file, line }) => file === at.file && line === at.line)?.[metric] ?? 0;
}

/** Names the file only if there are several. */
export function nameLine({ file, line }: { file?: string; line?: number }, files: number): string {
  return files > 1 ? `line ${line} of ${file}` : `line ${line}`;
}

function whereMost(column: Column, metric: Metric, other?: Column): string {
  const excess = (line: LineCounts): number =>
    line[metric] - (other ? countAt(other, line, metric) : 0);
  const top = greatest(column.lines, excess);
  if (!top || top[metric] === 0) return '';
  const place = nameLine(top, new Set(column.lines.map(({ file }) => file)).size);
  const share = top[metric] / column.totals[metric];
  if (share >= 0.9999) return ` All are on ${place}.`;
  if (share >= 0.5) return ` ${share >= 0.9 ? 'Nearly all' : 'Most'} are on ${place}.`;
  return ` The largest part, ${formatShare(share)}, is on ${place}.`;
}

function contrast(worst: Column, best: Column, metric: Metric, per: string): string {
  const [more, fewer] = [worst.totals[metric], best.totals[metric]];
  const [hard, easy] = [prefetchableShare(worst.totals), prefetchableShare(best.totals)];
  if (isCacheMiss(metric) && Math.max(more / fewer, fewer / more) < 1.5 && easy > hard + ALIKE) {
    const alike = `${worst.label} and ${best.label} miss the cache about as often`;
    return `${alike}, but a prefetcher can foresee ${formatShare(hard)} of the first one's misses and ${formatShare(easy)} of the other's.`;
  }
  const few = fewer === 0 ? 'none' : fewer < more / 200 ? 'almost none' : formatCount(fewer);
  return `${worst.label} has ${countOf(more, metric)} ${per}, where ${best.label} has ${few}.${whereMost(worst, metric, best)}`;
}

const costliest = (cost: (metric: Metric) => number): Metric =>
  greatest(COSTLY_METRICS, cost) ?? 'operations';

/** The largest difference between the variants or, failing that, the largest cost. */
export function findingOf({ columns, per }: Comparison): Finding | undefined {
  const worst = greatest(columns, ({ totals }) => totalWeight(totals));
  const best = greatest(columns, ({ totals }) => -totalWeight(totals));
  if (!worst || !best) return undefined;
  if (totalWeight(best.totals) < (1 - ALIKE) * totalWeight(worst.totals)) {
    const metric = costliest((one) => weight(worst.totals, one) - weight(best.totals, one));
    return { column: worst, metric, sentence: contrast(worst, best, metric, per) };
  }

  const [column = worst] = columns;
  const metric = costliest((one) => weight(column.totals, one));
  const opening = columns.length > 1 ? 'The models see little difference between these. ' : '';
  const has = `${column.label} has ${countOf(column.totals[metric], metric)} ${per}.`;
  return { column, metric, sentence: opening + has + whereMost(column, metric) };
}

const VERBS: Record<RaceAccess['kind'], string> = {
  read: 'reads',
  write: 'writes',
  'atomic read': 'atomically reads',
  'atomic write': 'atomically writes',
  free: 'frees',
};

/** `files` is the number of the user's source files. */
export function describeRace({ accesses, variant }: Race, files: number): string {
  const [first, second] = accesses.map((access) =>
    access.line ? `on ${nameLine(access, files)}` : 'outside your code',
  );
  const [one, other] = accesses.map(({ kind }) => VERBS[kind]);
  const opening = variant ? `In ${variant.split('/')[0]}, one` : 'One';
  return `${opening} thread ${one} memory ${first}, another ${other} it ${second}, and nothing orders the two.`;
}

export const RACE_ADVICE =
  'A data race is undefined behaviour, even if the answer came out right here. Put both accesses ' +
  'under one mutex, or order them with a release store and an acquire load.';

export function describeNoRace(variants: Variant[]): string {
  return variants.some((variant) => variant.races_truncated)
    ? 'No data race was seen, but the run was too long to check to its end.'
    : 'No data race was seen.';
}

export function describeCacheLine(line: CacheLine, per: string): string {
  const moves = formatCount(line.false_sharing + line.true_sharing);
  const why =
    line.false_sharing > line.true_sharing
      ? 'mostly for bytes that no other thread was using: false sharing'
      : 'mostly for bytes that the threads really share: true sharing';
  return `Transfers of this cache line: ${moves} ${per}, ${why}.`;
}

export const TRUNCATED = 'was too long to follow to its end, so its counts are too low.';

/** What each model leaves out. docs/explain.md says more. */
export const MODEL_LIMITS: [title: string, text: string][] = [
  [
    'Operations',
    'Instructions of the optimised program, before the browser compiles it again. A division ' +
      'counts as much as an addition, and a chain of dependent steps as much as independent ones.',
  ],
  [
    'Caches',
    'Each thread has every level to itself, and the line least recently used is evicted. There ' +
      'is no TLB, and misses never overlap. Nothing is prefetched: misses at a steady step are ' +
      'only counted as easy to prefetch.',
  ],
  [
    'Branches',
    'The predictor learns from the last 40 branches, and is smaller than a real one. The browser ' +
      'may yet turn a branch into a select, or a select into a branch.',
  ],
  [
    'Sharing',
    'The threads are replayed in step, one access each in turn, ignoring locks. That is the worst ' +
      'case: a real core often keeps a line for a while. A spinning thread counts for as long as ' +
      'it happened to wait.',
  ],
  [
    'Races',
    'The detector follows the memory orders in your source, but sees only the code that ran, with ' +
      'the values that it happened to read. Finding no race does not prove that there is none.',
  ],
  [
    'The library',
    'Templates, std::string and std::sort count towards the line that called them. The insides of ' +
      'malloc, locks, streams and maths functions are not counted.',
  ],
];
