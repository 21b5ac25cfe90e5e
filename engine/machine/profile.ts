// Infers a machine's profile from the probes' samples. The functions are pure, so tests need no
// clock.
import { median } from '../measure/statistics.ts';
import type { Curve, Pass, ProbeResults } from './probe.ts';

export const CERTAINTIES = ['sure', 'fair', 'unsure'] as const;

/** A figure, the range that the passes gave for it, and how well they agreed. */
export interface Reading {
  value: number;
  low: number;
  high: number;
  certainty: (typeof CERTAINTIES)[number];
}

export interface CacheLevel {
  bytes: Reading;
  /** The latency of a load that hits this cache. */
  ns: number;
}

/** A figure that could not be measured is absent. */
export interface Profile {
  logicalCores: number;
  /** From L1 outwards. */
  caches: CacheLevel[];
  lineBytes?: Reading;
  memoryNs?: Reading;
  bytesPerSecond?: Reading;
  mispredictionNs?: Reading;
  coreToCoreNs?: Reading;
  parallelism?: Reading;
  /** The time of a dependent load against the size of the data. */
  latency: { bytes: number; ns: number }[];
}

/** The data has outgrown a cache once a load takes this many times longer. TLB misses add less. */
const OUTGROWN = 2;
/** Main memory is at least this much slower than any cache, and no cache takes MEMORY_NS. */
const MEMORY_OVER_CACHE = 3;
const MEMORY_NS = 70;
const MAX_LEVELS = 3;
const LINE_STEP = 1.12;
/** Below this, the data may still have been in a large cache. */
const MEMORY_BYTES = 64 * 2 ** 20;

const TIME_AGREEMENT = { sure: 1.15, fair: 1.5 };
/** Sizes come in steps of 1.5 and 1.33, so `fair` lets one pass differ by a step or two. */
const SIZE_AGREEMENT = { sure: 1, fair: 2 };

function reading(
  each: (number | undefined)[],
  agreement = TIME_AGREEMENT,
  best?: number,
): Reading | undefined {
  const found = each.filter((value) => value !== undefined && value > 0) as number[];
  const value = best ?? median(found);
  if (!(value > 0)) return undefined;
  const [low, high] = [Math.min(value, ...found), Math.max(value, ...found)];
  const spread = found.length < each.length ? Infinity : high / low;
  const certainty =
    spread <= agreement.sure ? 'sure' : spread <= agreement.fair ? 'fair' : 'unsure';
  return { value, low, high, certainty };
}

function fastest(curves: Curve[]): Curve {
  const sizes = new Set(curves.flatMap((curve) => [...curve.keys()]));
  const least = (size: number): number => Math.min(...curves.map((c) => c.get(size) ?? Infinity));
  return new Map([...sizes].sort((a, b) => a - b).map((size) => [size, least(size)]));
}

/**
 * Finds the cache levels, from the smallest size outwards. It looks for no sharp step, because a
 * cache that is shared, or indexed by physical address, runs out gradually.
 */
export function findCaches(curve: Curve): { bytes: number; ns: number }[] {
  // More data is never really faster, so a time above a later one was disturbed.
  const times = [...curve.values()];
  const points = [...curve.keys()].map((bytes, i) => ({ bytes, ns: Math.min(...times.slice(i)) }));
  const slowest = points.at(-1)?.ns ?? 0;
  const levels: { bytes: number; ns: number }[] = [];
  while (levels.length < MAX_LEVELS) {
    // At twice the size of one cache, nearly every load goes to the next.
    const first = points.find(({ bytes }) => bytes >= 2 * (levels.at(-1)?.bytes ?? 0));
    if (!first || first.ns >= MEMORY_NS || first.ns * MEMORY_OVER_CACHE > slowest) break;
    const within = points.filter(
      ({ bytes, ns }) => bytes >= first.bytes && ns <= OUTGROWN * first.ns,
    );
    levels.push({ bytes: within.at(-1)?.bytes ?? 0, ns: median(within.map(({ ns }) => ns)) });
  }
  return levels;
}

/** The distance at which the second load of a pair stops being free. */
export function findLine(curve: Curve): number | undefined {
  const points = [...curve];
  const rises = points.slice(1).map(([distance], i) => {
    const times = points.map(([, time]) => time);
    return { distance, rise: Math.min(...times.slice(i + 1)) / (times[i] ?? Number.NaN) };
  });
  const [steepest] = rises.sort((a, b) => b.rise - a.rise);
  return steepest && steepest.rise >= LINE_STEP ? steepest.distance : undefined;
}

function memoryNs({ latency }: Pass): number | undefined {
  const [bytes = 0, ns] = [...latency].at(-1) ?? [];
  return bytes >= MEMORY_BYTES ? ns : undefined;
}

/** Half of the random branches are guessed wrongly, so a miss costs twice the difference. */
function mispredictionNs({ branch }: Pass): number {
  return 2 * ((branch.get(1) ?? Number.NaN) - (branch.get(0) ?? Number.NaN));
}

export function readProfile({ cores, passes }: ProbeResults): Profile {
  const latency = fastest(passes.map((pass) => pass.latency));
  const levelsByPass = passes.map((pass) => findCaches(pass.latency));
  const caches = findCaches(latency).flatMap(({ bytes: best, ns }) => {
    // One pass may have missed a level, so they are matched by size and not by number.
    const gap = (bytes: number): number => Math.abs(Math.log(bytes / best));
    const nearest = (sizes: number[]): number | undefined =>
      sizes.filter((bytes) => gap(bytes) < Math.log(4)).sort((a, b) => gap(a) - gap(b))[0];
    const each = levelsByPass.map((levels) => nearest(levels.map(({ bytes }) => bytes)));
    const bytes = reading(each, SIZE_AGREEMENT, best);
    return bytes ? [{ bytes, ns }] : [];
  });
  const line = findLine(fastest(passes.map((pass) => pass.pairs)));
  const lines = passes.map((pass) => findLine(pass.pairs));
  const chunksPerSecond = ({ stream }: Pass): number => 1e9 / Math.min(...stream.values());
  return {
    logicalCores: cores,
    caches,
    lineBytes: line ? reading(lines, { sure: 1, fair: 1 }, line) : undefined,
    memoryNs: reading(passes.map(memoryNs)),
    bytesPerSecond: reading(passes.map((pass) => 2 ** 20 * chunksPerSecond(pass))),
    mispredictionNs: reading(passes.map(mispredictionNs)),
    coreToCoreNs: reading(passes.map((pass) => pass.turnNs)),
    parallelism: reading(passes.map((pass) => pass.parallelism)),
    latency: [...latency].map(([bytes, ns]) => ({ bytes, ns })),
  };
}
