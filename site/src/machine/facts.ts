// Describes a machine's profile in words, without using the DOM.
import type { Profile, Reading } from '../../../engine/machine/profile.ts';
import { formatBytes, formatNumber, formatTime } from '../../../engine/report/format.ts';

export interface Fact {
  title: string;
  figure: string;
  meaning: string;
  certainty: Reading['certainty'];
  /** How certain the figure is, and why. */
  evidence: string;
}

const WORDS = { sure: 'Sure', fair: 'Fairly sure', unsure: 'Unsure' };

function fact(
  title: string,
  reading: Reading | undefined,
  format: (value: number) => string,
  meaning: string,
  whyNot: string,
): Fact {
  if (!reading) {
    return { title, figure: 'Not found', meaning, certainty: 'unsure', evidence: whyNot };
  }
  const { value, low, high, certainty } = reading;
  let passes = `the passes gave ${format(low)} to ${format(high)}`;
  if (format(low) === format(high)) {
    passes = certainty === 'sure' ? 'all three passes agree' : 'not every pass found it';
  }
  const evidence = `${WORDS[certainty]}: ${passes}.`;
  return { title, figure: format(value), meaning, certainty, evidence };
}

const timesL1 = (ns: number | undefined, { caches: [first] }: Profile): string =>
  ns && first ? `, as long as ${Math.round(ns / first.ns)} loads from L1` : '';

export function factsOf(profile: Profile): Fact[] {
  const { caches, memoryNs, mispredictionNs, logicalCores } = profile;
  const noRoom = 'The browser would not give the page enough memory.';
  const noStep = 'The timings showed no clear step. Close other programs and measure again.';
  const cacheFacts = caches.map(({ bytes, ns }, level) => {
    const share = level >= 2 ? ' This is the part that one thread could use.' : '';
    const meaning = `A load from here takes ${formatTime(ns)}.${share}`;
    return fact(`L${level + 1} cache`, bytes, formatBytes, meaning, noStep);
  });
  return [
    ...(caches.length > 0 ? cacheFacts : [fact('Caches', undefined, formatBytes, '', noStep)]),
    fact(
      'Memory latency',
      memoryNs,
      formatTime,
      `The wait for a load that misses every cache${timesL1(memoryNs?.value, profile)}. It includes finding the page.`,
      noRoom,
    ),
    fact(
      'Memory bandwidth',
      profile.bytesPerSecond,
      (rate) => `${formatNumber(rate / 1e9)} GB/s`,
      'What one thread can read when it goes in order, and the hardware fetches ahead.',
      noRoom,
    ),
    fact(
      'Cache line',
      profile.lineBytes,
      formatBytes,
      'The block in which data moves into L1. Ask for one byte and you get this many.',
      noStep,
    ),
    fact(
      'Mispredicted branch',
      mispredictionNs,
      formatTime,
      `The work that is lost to one wrong guess${timesL1(mispredictionNs?.value, profile)}.`,
      'Random branches were no slower than predictable ones.',
    ),
    fact(
      'Core to core',
      profile.coreToCoreNs,
      formatTime,
      'How long one thread takes to see what another has just written.',
      'It takes two cores that are free at once.',
    ),
    fact(
      'Real parallelism',
      profile.parallelism,
      (cores) => `${cores.toFixed(1)}x`,
      `What ${logicalCores} threads of plain arithmetic got done together, against one. The two halves of a hyper-threaded core can count as two here.`,
      '',
    ),
  ];
}

export function summaryOf({ caches, memoryNs }: Profile): string {
  const sizes = new Intl.ListFormat('en-GB').format(
    caches.map(({ bytes }) => formatBytes(bytes.value)),
  );
  const [first] = caches;
  if (!first) return 'No cache stood out from the noise.';
  const found = `Your ${caches.length === 1 ? 'cache holds' : 'caches hold'} about ${sizes}.`;
  const ratio = memoryNs && Math.round(memoryNs.value / first.ns);
  return ratio
    ? `${found} Past them, a load takes ${ratio} times as long as from the first.`
    : found;
}
