import { ASSET_FOLDER } from '../../../engine/compile/toolchain.ts';
import { HotloopError, messageOf } from '../../../engine/errors.ts';
import { siteUrl } from '../dom.ts';

export const toolchain = __TOOLCHAIN__;

export function assetUrl(name: string): string {
  return new URL(siteUrl(`${ASSET_FOLDER}/${name}`), location.href).href;
}

export function downloadError(what: string, cause: unknown): HotloopError {
  const advice = 'Check the connection and run again. If that fails too, reload the page.';
  return new HotloopError('setup', `${what} did not download. ${advice}`, {
    log: messageOf(cause),
  });
}

export async function fetchAsset(name: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(assetUrl(name), init);
  if (!response.ok) throw new Error(`${name}: status ${response.status}\n${await response.text()}`);
  return response;
}
