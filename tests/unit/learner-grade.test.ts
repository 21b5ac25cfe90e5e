import { expect, test } from 'vitest';
import { forLearner, inconclusive } from '../../engine/grade/grade.ts';

const GRADERS_FAULT = 'The fault is in the grader, not in your code.';

test('a learner reads the reason that was written for them, and not the advice for staff', () => {
  const grade = inconclusive('It was noisy. Close other programs.', {}, 'It was noisy.');
  expect(forLearner(grade).message).toBe('It was noisy.');
});

test("a learner never reads staff's message, whatever words it starts with", () => {
  const grade = inconclusive('It crashed in reference.cpp: secret_trick()');
  expect(forLearner(grade).message).toBe(GRADERS_FAULT);
});

test("a later stage's grade does not inherit an earlier stage's reason", () => {
  const noisy = inconclusive('It was noisy.', {}, 'It was noisy.');
  expect(forLearner(inconclusive('The sanitizers broke.', noisy)).message).toBe(GRADERS_FAULT);
});
