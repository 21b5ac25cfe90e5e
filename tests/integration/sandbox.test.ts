import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { sandboxFlags } from '../../engine/node/wasm.ts';
import { closeTools, wasmTools } from '../support/programs.ts';

const scratch = mkdtempSync(join(tmpdir(), 'hotloop-sandbox-'));
afterAll(async () => {
  rmSync(scratch, { recursive: true });
  await closeTools();
});

test('the runtime has no way to run text as code', async () => {
  const runtime = readFileSync((await wasmTools()).sandbox.runtime, 'utf8');
  expect(runtime).toMatch(/hotloop_send/);
  expect(runtime).not.toMatch(/\beval\(|new Function\(|ASM_CONSTS/);
});

test("the child process can neither read nor write the user's files", async () => {
  const secret = join(scratch, 'classroom.db');
  writeFileSync(secret, 'marks');
  const flags = sandboxFlags((await wasmTools()).sandbox);
  for (const call of ['readFileSync(process.argv[1])', 'writeFileSync(process.argv[1], "")']) {
    const script = `require('node:fs').${call}`;
    const { stderr } = spawnSync(process.execPath, [...flags, '-e', script, secret]);
    expect(String(stderr)).toMatch(/ERR_ACCESS_DENIED/);
  }
  expect(readFileSync(secret, 'utf8')).toBe('marks');
});
