// How long a verdict on two variants takes, against the real Google Benchmark.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { install } from '../cli/setup/installers.mjs';
import { run } from '../cli/setup/processes.mjs';
import { findNativeCompiler } from '../cli/toolchain/native.ts';
import { median } from '../engine/measure/statistics.ts';
import { PageLab, withPage } from './browser.ts';
import { program, report, seconds, timed } from './support.ts';

async function googleBenchmarkMs(): Promise<number> {
  const [bin = ''] = await install({
    title: 'Google Benchmark 1.9',
    conda: ['benchmark=1.9'],
    byHand: '  leave out the verdict-time section',
  });
  const [include, lib] = [join(bin, '..', 'include'), join(bin, '..', 'lib')];
  const folder = await mkdtemp(join(tmpdir(), 'hotloop-bench-'));
  try {
    const [source, executable] = [
      join(import.meta.dirname, 'programs', 'pair.cpp'),
      join(folder, 'pair'),
    ];
    const linking = [`-I${include}`, `-L${lib}`, `-Wl,-rpath,${lib}`, '-lbenchmark', '-pthread'];
    await run(findNativeCompiler().path, [
      '-std=c++20',
      '-O2',
      source,
      ...linking,
      '-o',
      executable,
    ]);
    return await timed(() => run(executable, ['--benchmark_repetitions=9']));
  } finally {
    await rm(folder, { recursive: true });
  }
}

export async function verdictTime(): Promise<void> {
  const theirs = await googleBenchmarkMs();
  const ours = await withPage('Chromium', async (page) => {
    const lab = await PageLab.withCode(page, program('pair.cpp'));
    const times: number[] = [];
    for (let repeat = 0; repeat < 9; repeat++) {
      const { started, finished } = await lab.run();
      times.push(finished - started);
    }
    return median(times);
  });
  const share = `${Math.round((100 * ours) / theirs)}%`;
  report(
    `${seconds(ours)} in Chromium, ${share} of nine repetitions' ${seconds(theirs)}`,
    ours <= theirs / 4,
  );
}
