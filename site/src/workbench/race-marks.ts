import type { Diagnostic } from '../../../engine/errors.ts';
import type { Race } from '../../../engine/explain/explanation.ts';
import { describeRace } from '../../../engine/explain/sentences.ts';

/** Both lines of each race, for the editor to underline. */
export function raceMarks(races: Race[], files: number): Diagnostic[] {
  return races.flatMap((race) => {
    const message = `Data race. ${describeRace(race, files)}`;
    return race.accesses.map(({ file, line }) => ({ severity: 'error', message, file, line }));
  });
}
