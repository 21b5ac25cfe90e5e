import { HotloopError, messageOf } from '../../engine/errors.ts';
import type { Point } from '../../engine/harness/protocol.ts';

/** What `--filter` picks. */
export function chooseByName(filter: string): (points: Point[]) => Point[] {
  let pattern: RegExp;
  try {
    pattern = new RegExp(filter);
  } catch (error) {
    throw new HotloopError('input', `--filter takes a regular expression. ${messageOf(error)}`);
  }
  return (points) => {
    const chosen = points.filter(({ name }) => pattern.test(name));
    if (chosen.length > 0) return chosen;
    throw new HotloopError('input', `No row matches ${filter}. The first is ${points[0]?.name}.`);
  };
}
