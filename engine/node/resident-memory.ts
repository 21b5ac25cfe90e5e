// How much memory a process group is using.
import { readdirSync, readFileSync } from 'node:fs';
import { execa } from 'execa';

/** Returns a function that adds up a group's resident memory, in bytes. */
type ResidentMemory = (group: number) => () => Promise<number>;

export const residentFromProc: ResidentMemory = (group) => {
  // Processes outside the group are remembered, since rereading them all would disturb the timing.
  let others = new Set<string>();
  const members = new Set<number>();
  return async () => {
    const ids = readdirSync('/proc').filter((name) => /^\d+$/.test(name));
    others = new Set(ids.filter((id) => others.has(id)));
    let bytes = 0;
    for (const id of ids.filter((one) => !others.has(one))) {
      try {
        const status = readFileSync(`/proc/${id}/status`, 'latin1');
        const field = (name: string): number =>
          Number(status.match(new RegExp(`^${name}:\\s*(\\d+)`, 'm'))?.[1] ?? 0);
        // A process that leaves the group still counts.
        if (field('NSpgid') === group || members.has(field('PPid'))) members.add(Number(id));
        if (members.has(Number(id))) bytes += 1024 * field('VmRSS');
        else others.add(id);
      } catch {
        // The process has just ended.
      }
    }
    return bytes;
  };
};

export const residentFromPs: ResidentMemory = (group) => async () => {
  const { stdout } = await execa('ps', ['-A', '-o', 'pgid=', '-o', 'rss=']);
  const rows = stdout.split('\n').map((line) => line.trim().split(/\s+/).map(Number));
  return rows.reduce((sum, [id, kib = 0]) => sum + (id === group ? 1024 * kib : 0), 0);
};
