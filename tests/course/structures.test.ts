// Learners will copy chapter 7's stacks, queues, lists and locks. So each is taken from its lab, as
// it stands, and worked hard by several threads under ThreadSanitizer.
import { expect, test } from 'vitest';
import { course, labCode, stressProgram } from '../support/stress.ts';

const lab = (name, edit) => labCode(`ch07/${name}`, edit);

const labs = course.labIds().filter((id) => id.startsWith('ch07/'));
const names = labs.map((id) => id.slice('ch07/'.length));
const sources = {
  ...Object.fromEntries(names.map((name) => [name, lab(name)])),
  'phased-stack': course.transcriptProgram('ch07/phased-stack.cpp'),
  'growing-array': course.transcriptProgram('ch07/growing-array.cpp'),
  'no-back-off': lab('cas-stack', 'no-back-off'),
  'two-slots': lab('spsc-queue', 'two-slots'),
  remember: lab('spsc-queue', 'remember'),
  'no-home': lab('sharded-queue', 'no-home'),
};
const faulty = {
  'relaxed-recycling': lab('spsc-queue').replace('popped_.load(acquire)', 'popped_.load(relaxed)'),
  'relaxed-spinlock': lab('stack-locks').replace('store(false, release)', 'store(false, relaxed)'),
};

const stress = stressProgram('ch07/stress.cpp', { ...sources, ...faulty });

test.each(Object.keys(sources))('%s keeps its promises, with no data race', async (name) => {
  expect(await stress(name)).toEqual({ ok: true, output: 'sound\n' });
});

test.each(Object.keys(faulty))('the stress exposes %s', async (name) => {
  expect(await stress(name)).toEqual({
    ok: false,
    output: expect.stringContaining('ThreadSanitizer: data race'),
  });
});
