// Where the Compiler tab gets its code: a recording, the page's compiler or the server's.

import { type Listing, wasmListing } from '../../../../engine/course/code-judge.ts';
import type { RecordedListings } from '../../../../engine/course/listings.ts';
import { HotloopError } from '../../../../engine/errors.ts';
import type { Inspection } from '../../../../engine/inspect/inspection.ts';
import type { Lab } from '../../../../engine/manifest/lab.ts';
import type { Project } from '../../../../engine/source/project.ts';
import { runCompiler } from '../../browser/compiler.ts';
import type { Stage } from '../../browser/run.ts';
import { dataUrl } from '../../dom.ts';
import { runNativeJob } from '../../native/client.ts';
import { nativeToken } from '../../native/token.ts';
import { isSameProject } from '../subject.ts';

export type Form = 'assembly' | 'ir' | 'native';

export interface LoadedListing {
  inspection: Inspection;
  /** The inspection with its compiler and instruction set, if known. Claims are judged on it. */
  listing?: Listing;
  /** The compiler that made a recorded native listing, such as "GCC 12.2.0 for x86". */
  recordedWith?: string;
}

const CACHE_SIZE = 6;

export function hasRecordedCode(project: Project, lab: Lab | undefined): lab is Lab {
  return Boolean(lab?.manifest.code.length) && isSameProject(project, lab?.project);
}

/** A failed fetch gives no listings, and the caller then compiles the code instead. */
async function recorded({ id }: Lab): Promise<RecordedListings> {
  return fetch(dataUrl(`code/${id}`))
    .then((response) => response.json())
    .catch(() => ({}));
}

export class Listings {
  readonly #cache = new Map<string, LoadedListing>();
  readonly #onStage: (stage: Stage) => void;

  constructor(onStage: (stage: Stage) => void) {
    this.#onStage = onStage;
  }

  async get(project: Project, form: Form, lab: Lab | undefined): Promise<LoadedListing> {
    // A recording has no IR. Otherwise one compile gives both.
    const kind = form === 'ir' && !hasRecordedCode(project, lab) ? 'assembly' : form;
    const key = JSON.stringify([kind, Boolean(nativeToken()), project.files, project.build]);
    const found = this.#cache.get(key) ?? (await this.#load(project, kind, lab));
    this.#cache.set(key, found);
    for (const old of [...this.#cache.keys()].slice(0, -CACHE_SIZE)) this.#cache.delete(old);
    return found;
  }

  async #load(project: Project, form: Form, lab: Lab | undefined): Promise<LoadedListing> {
    const onWaiting = (): void => this.#onStage('wait');
    if (form === 'native' && nativeToken()) {
      this.#onStage('compile');
      return { inspection: await runNativeJob('inspect', project, { onWaiting }) };
    }
    const { wasm, native } = hasRecordedCode(project, lab) ? await recorded(lab) : {};
    if (form === 'native') {
      if (!native) {
        const advice = 'For any other, start Hotloop with `npm start -- --native`.';
        throw new HotloopError('input', `Only the lab's own build is recorded natively. ${advice}`);
      }
      const processor = native.set === 'arm' ? 'ARM' : 'x86';
      const recordedWith = `${native.madeBy} for ${processor}`;
      return { inspection: native, listing: native, recordedWith };
    }
    if (form === 'assembly' && wasm) return { inspection: wasm, listing: wasm };
    const options = { onStage: this.#onStage, onWaiting };
    const inspection = await runCompiler('inspect', project, options);
    return { inspection, listing: wasmListing(inspection) };
  }
}
