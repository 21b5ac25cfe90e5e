import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { constants, zstdCompress } from 'node:zlib';
import { assetPlan, type PlannedAsset } from '../../engine/node/asset-plan.ts';
import type { Course } from '../../engine/node/course.ts';
import { cachedBuild } from '../cache.ts';
import type { WasmTools } from '../wasm/tools.ts';

/** Makes a file's content when it is first wanted. Slow ones are then kept in the cache. */
export type Asset = () => Promise<Uint8Array<ArrayBuffer>>;

/** Level 19 is a tenth smaller than 12 and takes ten times as long, which pays only for a host. */
const LEVELS = { quick: 12, small: 19 };
export type Compression = keyof typeof LEVELS;

/**
 * The files below the site's asset folder, by name. The toolchain is compressed by us and expanded
 * by the page, because many static hosts cannot serve a precompressed file, and some cap file size.
 */
export async function siteAssets(
  tools: WasmTools,
  course: Course,
  compression: Compression,
): Promise<Map<string, Asset>> {
  const make = async (planned: PlannedAsset): ReturnType<Asset> => {
    if ('project' in planned) return (await tools[planned.kind](planned.project)).module;
    if (planned.kind !== 'part') {
      return planned.kind === 'model' ? tools.model() : readFile(tools.sandbox.runtime);
    }
    const { hash } = tools.toolchain.parts[planned.part];
    return compressed(tools.paths[planned.part], hash, LEVELS[compression]);
  };
  const plan = await assetPlan(course, tools.toolchain);
  return new Map([...plan].map(([name, planned]) => [name, () => make(planned)]));
}

async function compressed(
  path: string,
  hash: string,
  level: number,
): Promise<Uint8Array<ArrayBuffer>> {
  const make = async (folder: string): Promise<void> => {
    const content = await readFile(path);
    // 32 MiB is the largest window that the page's decoder handles.
    const params = { [constants.ZSTD_c_compressionLevel]: level, [constants.ZSTD_c_windowLog]: 25 };
    const options = { params, pledgedSrcSize: content.length };
    await writeFile(join(folder, 'content.zst'), await promisify(zstdCompress)(content, options));
  };
  return readFile(
    join(await cachedBuild('compressed', `${hash}-${level}`, make, 18), 'content.zst'),
  );
}
