import { readFileSync } from 'node:fs';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { explainCrash } from '../../engine/harness/crashes.ts';
import { MIB } from '../../engine/limits.ts';
import { memoryFor } from '../../engine/wasm/device.ts';

const MAC = 'Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) Version/18.3 Safari/605.1.15';

test.each([
  ['a Mac', { userAgent: MAC, maxTouchPoints: 0 }, 2048],
  ['an iPad that says it is a Mac', { userAgent: MAC, maxTouchPoints: 5 }, 512],
  ['an iPhone', { userAgent: 'Mozilla/5.0 (iPhone) Mobile/15E148', maxTouchPoints: 5 }, 512],
  ['a laptop with a touch screen', { userAgent: '(Windows NT 10.0)', maxTouchPoints: 10 }, 2048],
  ['a small Chromebook', { userAgent: '(X11; CrOS)', maxTouchPoints: 0, deviceMemory: 4 }, 1024],
])('%s offers its share of memory', (_, hints, mebibytes) => {
  expect(memoryFor(hints)).toBe(mebibytes * MIB);
});

test.each([
  ['call_indirect to a null table entry', /function pointer/],
  ['call_indirect to a signature that does not match', /function pointer/],
  ['Out of bounds call_indirect', /function pointer/],
  ['Out of bounds memory access', /memory that is not its own/],
  ['Unaligned memory access', /not a multiple of its size/],
  ['Division by zero', /divided by zero/],
  ['Integer overflow', /division overflowed/],
])("JavaScriptCore's “%s” is put in C++ terms", (reason, meaning) => {
  expect(explainCrash(`${reason} (evaluating 'entry(arg)')`).message).toMatch(meaning);
});

test.each(['browser-check.js', 'early-presses.js'])('%s has only old syntax', (name) => {
  const source = readFileSync(new URL(`../../site/src/startup/${name}`, import.meta.url), 'utf8');
  const compiledFor = (target) => ts.transpile(source, { target });
  expect(compiledFor(ts.ScriptTarget.ES2015)).toBe(compiledFor(ts.ScriptTarget.ESNext));
});
