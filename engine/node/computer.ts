// What the operating system says about this computer. Whatever it does not say is left out.
import { spawnSync } from 'node:child_process';
import { globSync, readFileSync } from 'node:fs';
import os from 'node:os';
import { join } from 'node:path';
import type { Cache, Computer } from '../report/computer.ts';

const CPU_FOLDER = '/sys/devices/system/cpu';

function read(path: string): string {
  try {
    return readFileSync(path, 'utf8').trim();
  } catch {
    return '';
  }
}

/** Reads a list such as "0-3,8". */
export function parseProcessors(list: string): number[] {
  return list.split(',').flatMap((range) => {
    const [first = 0, last = first] = range.split('-').map(Number);
    return range ? Array.from({ length: last - first + 1 }, (_, i) => first + i) : [];
  });
}

/** The processors that this process may use: one per core first, then their SMT siblings. */
export function processorsToPin(): number[] {
  const allowed = read('/proc/self/status').match(/^Cpus_allowed_list:\s*(\S+)/m)?.[1] ?? '';
  const rank = (id: number): number =>
    parseProcessors(read(`${CPU_FOLDER}/cpu${id}/topology/thread_siblings_list`)).indexOf(id);
  return parseProcessors(allowed).sort((a, b) => rank(a) - rank(b) || a - b);
}

type Details = Partial<Computer> & Pick<Computer, 'caches'>;

function linuxDetails(): Details {
  const folders = globSync(`${CPU_FOLDER}/cpu0/cache/index*`).sort();
  const caches = folders.flatMap((folder): Cache[] => {
    const field = (name: string): string => read(join(folder, name));
    const size = Number.parseInt(field('size'), 10) * (field('size').endsWith('M') ? 1024 : 1);
    const sharing = parseProcessors(field('shared_cpu_list')).length;
    const cache = { type: field('type'), level: Number(field('level')), size: size * 1024 };
    return size > 0 ? [{ ...cache, num_sharing: sharing }] : [];
  });
  const siblings = globSync(`${CPU_FOLDER}/cpu[0-9]*/topology/thread_siblings_list`).map(read);
  return {
    caches,
    cache_line_size: Number(read(`${folders[0]}/coherency_line_size`)) || undefined,
    physical_cores: new Set(siblings).size || undefined,
    governor: read(`${CPU_FOLDER}/cpu0/cpufreq/scaling_governor`) || undefined,
    virtual: /^flags.*\bhypervisor\b/m.test(read('/proc/cpuinfo')) || undefined,
    system: /microsoft/i.test(os.release()) ? 'Linux (WSL)' : 'Linux',
  };
}

function macDetails(): Details {
  const ask = (name: string): number =>
    Number(spawnSync('sysctl', ['-n', `hw.${name}`], { encoding: 'utf8' }).stdout) || 0;
  const caches = ['l1d', 'l2', 'l3'].flatMap((name, index): Cache[] => {
    // On Apple silicon the plain names describe the efficiency cores, which benchmarks seldom get.
    const size = ask(`perflevel0.${name}cachesize`) || ask(`${name}cachesize`);
    return size ? [{ type: index === 0 ? 'Data' : 'Unified', level: index + 1, size }] : [];
  });
  return {
    caches,
    cache_line_size: ask('cachelinesize') || undefined,
    physical_cores: ask('physicalcpu') || undefined,
    system: 'macOS',
  };
}

export function describeComputer(): Computer {
  const details: Partial<Record<NodeJS.Platform, () => Details>> = {
    linux: linuxDetails,
    darwin: macDetails,
  };
  const model = os.cpus()[0]?.model.replace(/\s+/g, ' ').trim();
  return {
    cpu: model && model !== 'unknown' ? model : `An unnamed ${os.machine()} processor`,
    architecture: os.machine(),
    system: os.type(),
    num_cpus: os.availableParallelism(),
    load_avg: os.loadavg().map((load) => Number(load.toFixed(2))),
    ...(details[process.platform]?.() ?? { caches: [] }),
  };
}
