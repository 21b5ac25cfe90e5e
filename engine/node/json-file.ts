import { readFileSync } from 'node:fs';
import * as z from 'zod';
import { HotloopError, messageOf } from '../errors.ts';
import { decodeSource } from '../source/decode.ts';

export function invalidFile(file: string, error: unknown): HotloopError {
  const reason = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
  return new HotloopError('input', `${file} is not valid:\n${reason}`, { file });
}

/** `file` names the text in an error message. */
export function parseJson<Value>(text: string, file: string, schema: z.ZodType<Value>): Value {
  try {
    return schema.parse(JSON.parse(text));
  } catch (error) {
    throw invalidFile(file, error);
  }
}

export function readJson<Value>(path: string, file: string, schema: z.ZodType<Value>): Value {
  try {
    return schema.parse(JSON.parse(decodeSource(file, readFileSync(path))));
  } catch (error) {
    throw invalidFile(file, error);
  }
}
