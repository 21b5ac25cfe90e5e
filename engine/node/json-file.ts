import { readFileSync } from 'node:fs';
import * as z from 'zod';
import { HotloopError, messageOf } from '../errors.ts';
import { decodeSource } from '../source/decode.ts';

/** `file` is what to call it in an error. */
export function readJson<Value>(path: string, file: string, schema: z.ZodType<Value>): Value {
  try {
    return schema.parse(JSON.parse(decodeSource(file, readFileSync(path))));
  } catch (error) {
    const reason = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new HotloopError('input', `${file} is not valid:\n${reason}`, { file });
  }
}
