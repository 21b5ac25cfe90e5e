import * as z from 'zod/mini';
import { CERTAINTIES } from '../../../engine/machine/profile.ts';
import { StoredRecord } from './records.ts';

const reading = z.object({
  value: z.number(),
  low: z.number(),
  high: z.number(),
  certainty: z.enum(CERTAINTIES),
});

const machineSchema = z.object({
  version: z.literal(1),
  /** In milliseconds since 1970. */
  measured: z.number(),
  logicalCores: z.number(),
  caches: z.array(z.object({ bytes: reading, ns: z.number() })),
  lineBytes: z.optional(reading),
  memoryNs: z.optional(reading),
  bytesPerSecond: z.optional(reading),
  mispredictionNs: z.optional(reading),
  coreToCoreNs: z.optional(reading),
  parallelism: z.optional(reading),
  latency: z.array(z.object({ bytes: z.number(), ns: z.number() })),
});

export type StoredMachine = z.infer<typeof machineSchema>;

/** The profile that the /machine/ page last measured in this browser. */
export const storedMachine = new StoredRecord('machine', machineSchema);
