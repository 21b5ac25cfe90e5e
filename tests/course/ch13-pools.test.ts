// Learners will copy chapter 13's pools. So each is taken from a lab that includes it, and worked
// hard by several threads under ThreadSanitizer.
import { expect, test } from 'vitest';
import { labCode, stressProgram } from '../support/stress.ts';

const lab = (name) => labCode(`ch13/${name}`);
const stealing = lab('work-stealing');

/** The same code, with threads that give way at random between their atomic operations. */
const jittery = (text) => text.replaceAll('std::atomic<', 'Jittery<');

const sources = {
  'queue-pool': lab('queue-contention'),
  channel: lab('thread-pipeline'),
  stealing,
  'jittery-stealing': jittery(stealing),
};
const faulty = {
  'wait-for-empty-queue': sources['queue-pool'].replace(
    'return unfinished_ == 0;',
    'return queue_.empty();',
  ),
  'no-race-for-the-last': jittery(stealing).replace(
    'top == last && top_.compare_exchange_strong(top, top + 1)',
    'top == last && (top_.store(top + 1), true)',
  ),
  'look-before-claiming': jittery(stealing).replace(
    /(bottom_\.store\(last\);.*\n)(.*top_\.load\(\);\n)/,
    '$2$1',
  ),
};
const racy = {
  'relaxed-deque': stealing.replaceAll(
    /\.store\((.*)\);/g,
    '.store($1, std::memory_order_relaxed);',
  ),
};
const stress = stressProgram('ch13/stress.cpp', { ...sources, ...faulty, ...racy });

test.each(Object.keys(sources))('%s keeps its promises, with no data race', async (name) => {
  expect(await stress(name)).toEqual({ ok: true, output: 'sound\n' });
});

test.each(Object.keys(faulty))('the stress exposes %s', async (name) => {
  expect(await stress(name)).toEqual({
    ok: false,
    output: expect.stringContaining('does not hold'),
  });
});

test.each(Object.keys(racy))('the sanitizer exposes %s', async (name) => {
  expect(await stress(name)).toEqual({
    ok: false,
    output: expect.stringContaining('ThreadSanitizer: data race'),
  });
});
