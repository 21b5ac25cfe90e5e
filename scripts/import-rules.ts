// The rules on which folder may import which. Biome has no notion of a folder, and the tools that
// have one cannot read Astro's files.
import { posix } from 'node:path';
import type { SourceFile } from '../engine/source/project.ts';

/** What each top folder may import, besides itself. */
const LAYERS: Record<string, string[]> = {
  scripts: ['cli', 'classroom', 'grader', 'toolchain', 'engine'],
  cli: ['classroom', 'grader', 'toolchain', 'engine'],
  classroom: ['grader', 'toolchain', 'engine'],
  grader: ['toolchain', 'engine'],
  toolchain: ['engine'],
  engine: [],
  lessons: ['site', 'engine'],
  site: ['engine'],
};
export const LAYERED_FOLDERS = Object.keys(LAYERS);

const TOP = `(?:${LAYERED_FOLDERS.join('|')})`;
const SCRIPT = String.raw`\.(?:ts|mjs|astro)`;
const SPECIFIER = /\b(?:from|import)[ (]'([^'\s]+)'/g;
/** A path in a string is an import too: that of a worker's script, for example. */
const RELATIVE_PATH = new RegExp(String.raw`['"](\.\.?/[^'"*]+${SCRIPT})['"]`, 'g');
const ROOTED_PATH = new RegExp(String.raw`['"\x60](${TOP}/[^'"\s]+${SCRIPT})['"\x60]`, 'g');
/** The toolchain builds the site, so it names that folder, but imports nothing from it. */
const JOINED_PATH = new RegExp(String.raw`\bROOT, '(?!site'|lessons')(${TOP})'`, 'g');

const SITE_ALIAS = /^@(site|figures)\//;
const resolveAlias = (specifier: string): string => specifier.replace(/^@(site\/)?/, 'site/src/');

/** Files are named from the root, and packages by their specifiers. */
function importsOf({ name, text }: SourceFile): { files: string[]; packages: string[] } {
  const found = (pattern: RegExp): string[] => [...text.matchAll(pattern)].map((m) => m[1] ?? '');
  const specifiers = found(SPECIFIER);
  const relative = [...specifiers.filter((one) => one.startsWith('.')), ...found(RELATIVE_PATH)];
  const files = [
    ...specifiers.flatMap((one) => (SITE_ALIAS.test(one) ? resolveAlias(one) : [])),
    ...relative.map((path) => posix.join(name, '..', path)),
    ...found(ROOTED_PATH),
    ...found(JOINED_PATH).map((folder) => `${folder}/`),
  ];
  return { files: [...new Set(files)], packages: specifiers.filter((one) => !one.startsWith('.')) };
}

const topOf = (path: string): string => path.split('/')[0] ?? '';
const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/'));

/** Every folder of the workbench but the editor is a panel. */
function panelOf(path: string): string | undefined {
  const folder = path.match(/^site\/src\/workbench\/([^/]+)\//)?.[1];
  return folder === 'editor' ? undefined : folder;
}

function whyNotFile(from: string, to: string): string | undefined {
  const [top, other] = [topOf(from), topOf(to)];
  if (top !== other && other in LAYERS && !LAYERS[top]?.includes(other)) {
    return `${top}/ may import only ${[top, ...(LAYERS[top] ?? [])].join(', ')}.`;
  }
  if (folderOf(from) === 'toolchain/bootstrap' && folderOf(to) !== folderOf(from)) {
    return 'The bootstrap imports nothing from the rest of Hotloop.';
  }
  if (from.startsWith('site/src/workbench/') && panelOf(to) && panelOf(to) !== panelOf(from)) {
    return 'A panel is imported only by the page that plugs it in.';
  }
  return undefined;
}

function whyNotPackage(from: string, specifier: string): string | undefined {
  const isNode = specifier.startsWith('node:');
  if (!isNode && folderOf(from) === 'toolchain/bootstrap') {
    return 'The bootstrap runs before any package is installed.';
  }
  if (isNode && topOf(from) === 'engine' && !from.startsWith('engine/node/')) {
    return 'The engine also runs in a browser. Only engine/node/ may use Node.';
  }
  return undefined;
}

/** For each folder, the folders that it imports from, each with one import as an example. */
type FolderGraph = Map<string, Map<string, string>>;

function cyclesIn(graph: FolderGraph): string[] {
  const cycles: string[] = [];
  const finished = new Set<string>();
  const visit = (folder: string, path: string[], examples: string[]): void => {
    if (path.includes(folder)) {
      const imports = examples.slice(path.indexOf(folder));
      cycles.push(`These imports make a cycle between folders:\n  ${imports.join('\n  ')}`);
    } else if (!finished.has(folder)) {
      for (const [next, example] of graph.get(folder) ?? []) {
        visit(next, [...path, folder], [...examples, example]);
      }
      finished.add(folder);
    }
  };
  for (const folder of graph.keys()) visit(folder, [], []);
  return cycles;
}

/** A message for each import that breaks a rule. Imports of types count too. */
export function importProblems(sources: SourceFile[]): string[] {
  const problems: string[] = [];
  const graph: FolderGraph = new Map();
  for (const source of sources) {
    const { files, packages } = importsOf(source);
    const refuse = (what: string, why?: string): void => {
      if (why) problems.push(`${source.name} imports ${what}. ${why}`);
    };
    for (const specifier of packages) refuse(specifier, whyNotPackage(source.name, specifier));
    const folder = folderOf(source.name);
    const edges = graph.get(folder) ?? new Map<string, string>();
    for (const file of files) {
      refuse(file, whyNotFile(source.name, file));
      const isElsewhere = folderOf(file) !== folder && !file.endsWith('/');
      if (isElsewhere) edges.set(folderOf(file), `${source.name} imports ${file}`);
    }
    graph.set(folder, edges);
  }
  return [...problems, ...cyclesIn(graph)];
}
