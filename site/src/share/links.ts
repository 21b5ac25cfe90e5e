// The URL fragments that the playground opens. A browser never sends a fragment to a server.
import * as z from 'zod/mini';
import { HotloopError } from '../../../engine/errors.ts';
import { LIMITS, MIB } from '../../../engine/limits.ts';
import { type Project, requireValidFiles } from '../../../engine/source/project.ts';
import { sharedShape } from '../storage/schemas.ts';
import { pack, unpack } from './packing.ts';

const VERSION = '1';
const sharedSchema = z.object(sharedShape);

export type SharedProject = z.infer<typeof sharedSchema>;

export function labFragment(id: string): string {
  return `#lab=${id}`;
}

export function savedFragment(id: string): string {
  return `#saved=${id}`;
}

/** A fragment that holds the code itself, compressed. */
export async function codeFragment({ files, build }: Project, lab?: string): Promise<string> {
  return `#code=${VERSION}.${await pack(JSON.stringify({ files, build, lab }))}`;
}

export async function readCode(value: string): Promise<SharedProject> {
  const [version = '', packed = ''] = value.split('.');
  if (/^\d+$/.test(version) && version !== VERSION) {
    throw new HotloopError('input', 'This link was made by a later version of Hotloop.');
  }
  // JSON's escapes can double a source's length.
  const shared = await unpack(packed, 3 * LIMITS.sourceBytes)
    .then((text) => sharedSchema.parse(JSON.parse(text)))
    .catch((error: unknown) => {
      const message =
        error instanceof RangeError
          ? `This link holds more than the limit of ${LIMITS.sourceBytes / MIB} MiB of source.`
          : 'This link is damaged. It may have been cut short when it was copied.';
      throw new HotloopError('input', message);
    });
  requireValidFiles(shared.files);
  return shared;
}
