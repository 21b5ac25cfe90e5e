import { projectFlags } from '../../../../engine/native/flags.ts';
import { tokenize } from '../../../../engine/source/lexer.ts';
import {
  type Project,
  projectPath,
  type SourceFile,
  translationUnits,
} from '../../../../engine/source/project.ts';
import { shellWord } from '../../../../engine/source/words.ts';
import { pack } from '../../share/packing.ts';

const OUR_HEADERS = new Map(
  Object.entries(
    import.meta.glob<string>('../../../../wasm-kernels/runtime/harness/lab/*.h', {
      query: '?raw',
      import: 'default',
      eager: true,
    }),
  ).map(([path, text]) => [path.split('/').at(-1), text]),
);

/** Compiler Explorer takes one file, so the project's own headers, and ours, are pasted into it. */
function selfContained(files: SourceFile[], name: string, pasted = new Set<string>()): string {
  const text = files.find((file) => file.name === name)?.text ?? '';
  const include = /^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)[">].*$/gm;
  return text.replace(/^#pragma once\n/m, '').replace(include, (line, header: string) => {
    const own = [projectPath(`${name}/../${header}`), header].find((path) =>
      files.some((file) => file.name === path),
    );
    const ours = OUR_HEADERS.get(header);
    if (!own && !ours) return line;
    if (pasted.has(own ?? header)) return '';
    pasted.add(own ?? header);
    // Our headers lose their comments, to leave more room in the URL for the user's own code.
    return own
      ? selfContained(files, own, pasted)
      : (ours ?? '').replace(/^(\s*\/\/.*|#pragma once)\r?\n/gm, '');
  });
}

/** Compiler Explorer's front end refuses an address of more than 8,192 characters. */
const LONGEST_URL = 8192;

/** Drops comments and indentation, which change nothing that the compiler makes. */
function withoutComments(source: string): string {
  const kept = Array.from(tokenize(source), ({ kind, text }) => {
    if (kind === 'comment') return ' ';
    return kind === 'space' && text.includes('\n') ? '\n' : text;
  });
  return kept.join('');
}

/** The address of the shown file or the first one, or nothing if the code is too long for one. */
export async function compilerExplorerUrl(
  project: Project,
  shown: string,
): Promise<string | undefined> {
  const units = translationUnits(project);
  const source = selfContained(project.files, units.includes(shown) ? shown : (units[0] ?? shown));
  for (const shorten of [String, withoutComments]) {
    const url = await clientStateUrl(shorten(source), project);
    if (url.length <= LONGEST_URL) return url;
  }
  return undefined;
}

/** An address in Compiler Explorer's "client state" form. */
async function clientStateUrl(source: string, project: Project): Promise<string> {
  const { optimisation, standard, simd } = project.build;
  const own = projectFlags(project, 'x86')
    .map((flag) => ` ${shellWord(flag)}`)
    .join('');
  const vectors = simd ? '' : ' -fno-vectorize -fno-slp-vectorize';
  const header = source.includes('benchmark::') ? ' -include benchmark/benchmark.h' : '';
  const compiler = {
    id: 'clang_trunk',
    options: `-std=${standard} -${optimisation}${vectors}${own}${header}`,
    libs: [{ name: 'benchmark', ver: 'trunk' }],
  };
  const state = { sessions: [{ id: 1, language: 'c++', source, compilers: [compiler] }] };
  return `https://godbolt.org/clientstate/${await pack(JSON.stringify(state))}`;
}
