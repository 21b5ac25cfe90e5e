import { HotloopError } from '../../engine/errors.ts';
import { describeStatus } from '../../engine/grade/sentences.ts';
import { ChildGrader } from '../../grader/worker/child.ts';
import { runRedisWorker } from '../../grader/worker/redis-worker.ts';
import { WasmTools } from '../../toolchain/wasm/tools.ts';

export interface GraderCommandOptions {
  redis?: string;
  name?: string;
  sanitizers: boolean;
}

export async function grader({ redis, name, sanitizers }: GraderCommandOptions): Promise<void> {
  if (!redis) {
    const advice = 'Give --redis, or set HOTLOOP_REDIS, to the address that the server was given.';
    throw new HotloopError('input', `A grader gets its work through Redis. ${advice}`);
  }
  await WasmTools.ensure();
  await runRedisWorker(redis, new ChildGrader({ name, sanitizers }), {
    ready(machine) {
      const stages = machine.lacks ? `no sanitizers. ${machine.lacks}` : 'the sanitizers.';
      console.log(`The grader ${machine.name} is ready, with ${machine.cores} cores and ${stages}`);
    },
    done(result) {
      const what =
        'grade' in result ? describeStatus(result.grade) : `Declined. ${result.declined}`;
      console.log(`${new Date().toISOString()} ${what}`);
    },
  });
}
