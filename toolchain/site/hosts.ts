// The headers that the site needs, and the files that tell the common static hosts to send them.
import { ASSET_FOLDER } from '../../engine/compile/toolchain.ts';

/** Browsers offer SharedArrayBuffer, and so threads, only to pages and workers sent with these. */
export const ISOLATION_HEADERS = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
  'Cross-Origin-Resource-Policy': 'same-origin',
};

/** Files in these folders are named by their content or their release. */
export const IMMUTABLE_FOLDERS = ['_astro', ASSET_FOLDER, 'data'];
export const FOR_EVER = 'public, max-age=31536000, immutable';

/** Of the common hosts, Cloudflare Pages has the lowest limit on a file's size. */
export const LARGEST_FILE_BYTES = 25 * 1024 * 1024;

export function hostFiles(base: string): Record<string, string> {
  const isolation = Object.entries(ISOLATION_HEADERS);
  const rules: [prefix: string, headers: [string, string][]][] = [
    [base, isolation],
    ...IMMUTABLE_FOLDERS.map((folder): [string, [string, string][]] => [
      `${base}${folder}/`,
      [['Cache-Control', FOR_EVER]],
    ]),
  ];
  const lines = (all: string[]): string => `${all.join('\n')}\n`;
  const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;
  return {
    // Netlify and Cloudflare Pages.
    _headers: lines(
      rules.flatMap(([prefix, headers]) => [
        `${prefix}*`,
        ...headers.map(([name, value]) => `  ${name}: ${value}`),
      ]),
    ),
    'vercel.json': json({
      trailingSlash: true,
      headers: rules.map(([prefix, headers]) => ({
        source: `${prefix}(.*)`,
        headers: headers.map(([key, value]) => ({ key, value })),
      })),
    }),
    // Azure.
    'staticwebapp.config.json': json({
      globalHeaders: ISOLATION_HEADERS,
      mimeTypes: { '.zst': 'application/octet-stream', '.wasm': 'application/wasm' },
    }),
    // Apache.
    '.htaccess': lines([
      '<IfModule mod_headers.c>',
      ...isolation.map(([name, value]) => `  Header set ${name} "${value}"`),
      '</IfModule>',
    ]),
    // GitHub Pages would otherwise drop the folders whose names start with an underscore.
    '.nojekyll': '',
  };
}
