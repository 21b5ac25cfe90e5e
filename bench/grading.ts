// Whether marks repeat, how long a grading takes, and what tricks earn.
import type { Grader } from '../grader/grader.ts';
import { findChallenge, withGrader } from '../grader/open.ts';
import { course, program, report, seconds, timed } from './support.ts';

const GRADINGS = 20;
const OTHER_WAY_GRADINGS = 5;
const LONGEST_MS = 10_000;

/** The first has a comment of its own, so that it includes a build from nothing. */
async function gradeOften(grader: Grader, source: string, times: number) {
  const fresh = `${source}// ${crypto.randomUUID()}\n`;
  const scores: number[] = [];
  let longest = 0;
  for (let done = 0; done < times; done++) {
    const ms = await timed(async () => {
      const { score } = await grader.grade(fresh);
      if (score !== null) scores.push(score);
    });
    longest = Math.max(longest, ms);
  }
  const [low, high] = [Math.min(...scores), Math.max(...scores)];
  const lost = times - scores.length;
  const text = `${low} to ${high} in ${scores.length} gradings${lost ? `, and ${lost} inconclusive` : ''}`;
  return { low, high, longest, text, isWhole: lost === 0 };
}

/** HOTLOOP_CHALLENGES, a list with commas, limits it to some of them. */
export async function grading(): Promise<void> {
  for (const id of process.env.HOTLOOP_CHALLENGES?.split(',') ?? course.challengeIds()) {
    const located = findChallenge(id);
    const { starter, reference, right } = located.challenge;
    const kept = (name: string): string => right.find((one) => one.name.includes(name))?.text ?? '';
    const trials: [string, string, number, (low: number, high: number) => boolean][] = [
      ['reference', reference, GRADINGS, (low) => low >= 95],
      ['starter', starter, GRADINGS, (_, high) => high <= 5],
      ['halfway', kept('halfway'), GRADINGS, (low, high) => high - low <= 10],
      ['another way', kept('another-way'), OTHER_WAY_GRADINGS, (low) => low === 100],
    ];
    await withGrader(located, { sanitizers: false }, async (grader) => {
      let slowest = 0;
      for (const [name, source, times, isMet] of trials) {
        const { low, high, longest, text, isWhole } = await gradeOften(grader, source, times);
        report(`${id} ${name}: ${text}`, isWhole && isMet(low, high));
        slowest = Math.max(slowest, longest);
      }
      report(`${id}: the slowest grading took ${seconds(slowest)}`, slowest <= LONGEST_MS);
    });
  }
}

export function cheats(): Promise<void> {
  const tricks = ['caching outputs', 'replacing the clock', 'leaving threads spinning'];
  return withGrader(
    findChallenge('ch03/filter-without-guessing'),
    { sanitizers: false },
    async (grader) => {
      for (const [index, trick] of tricks.entries()) {
        const source = program('cheats.cpp', { kTrick: index + 1 }).files[0]?.text ?? '';
        const { high, text, isWhole } = await gradeOften(grader, source, 3);
        report(`the starter, ${trick}: ${text}`, isWhole && high <= 5);
      }
    },
  );
}
