// Works out whose each file is, in a folder or a zip from a learning management system.
import { isTranslationUnit } from '../compile/project.ts';

export interface Upload {
  /** With forward slashes. */
  path: string;
  read(): Uint8Array;
}

export interface Submission {
  learner: string;
  /** The system's own number for them, if the names have one. */
  id: string;
  /** Whether the system marked the chosen upload as late. */
  late: boolean;
  /** Absent if there is nothing to grade, and `note` then says why. */
  upload?: Upload;
  note: string;
}

interface Owned extends Pick<Submission, 'learner' | 'id' | 'late'> {
  upload: Upload;
  /** What the learner called it. */
  name: string;
  /** Which attempt it belongs to. The latest is the largest. */
  attempt: number;
}

type Groups = Record<string, string | undefined>;

/** How each system names a learner's folder or file. `rest` is the learner's own part of a path. */
const SYSTEMS: [RegExp, (groups: Groups) => number][] = [
  // Moodle
  [/(?<learner>[^/]+)_(?<id>\d+)_assignsubmission_[a-z]+_?\/?(?<rest>.*)$/, () => 0],
  // Blackboard
  [
    /[^/]*_(?<learner>[^_/]+)_attempt_(?<when>\d{4}(-\d\d){5})_?(?<rest>.*)$/,
    ({ when = '' }) => Number(when.replaceAll('-', '')),
  ],
  // Brightspace
  [
    /(?<id>\d+)-\d+ - (?<learner>[^/]+?) ?- (?<when>[^/]+? [AP]M)(?:\/| - )(?<rest>.*)$/,
    ({ when = '' }) => Date.parse(when.replace(/(\d\d) ([AP]M)$/, ':$1 $2')) || 0,
  ],
  // Canvas, whose last number is that of the uploaded file, and rises.
  [
    /(?<learner>[^/_]+(?:_[^/_\d]+)*?)(?<late>_late)?_(?<id>\d+)_(?<file>\d+|text|link)_?(?<rest>.*)$/i,
    () => 0,
  ],
];

const JUNK = /(^|\/)(__MACOSX|\.[^/]*|Thumbs\.db|desktop\.ini)(\/|$)|^index\.html$/i;
/** What comes with a downloaded project, or comes of building one. */
const NOT_THEIRS = /(^|\/)(hotloop|CMakeFiles)\/|(^|\/)(driver|tests|workload)\.cpp$/;
/** What a browser or a system adds to the name of a file that is uploaded again. */
const REPEAT = /(?:-(\d+)| ?\((\d+)\))$/;

const stemOf = (path: string): string => path.replace(/^.*\/|(?<=[^/])\.[^./]*$/g, '');

/** The folders that hold everything, such as the one that a zip was made from. */
function commonFolder(paths: string[]): string {
  const folder = paths[0]?.match(/^[^/]+\//)?.[0] ?? '';
  if (!folder || !paths.every((path) => path.startsWith(folder))) return '';
  const rest = paths.map((path) => path.slice(folder.length));
  // One folder with only a solution in it is one learner's.
  const isLearner = rest.some((path) => /^(src\/)?solution\.\w+$/i.test(path));
  return isLearner || rest.length === 1 ? '' : folder + commonFolder(rest);
}

function ownerOf(upload: Upload, path: string): Owned {
  for (const [pattern, attemptOf] of SYSTEMS) {
    const groups = path.match(new RegExp(`(?:^|/)${pattern.source}`, pattern.flags))?.groups;
    if (!groups) continue;
    const { learner = '', id = '', late, rest = '' } = groups;
    return { upload, learner, id, late: Boolean(late), name: rest, attempt: attemptOf(groups) };
  }
  const [first = '', ...rest] = path.split('/');
  const learner =
    rest.length > 0 ? first.replace(/\.zip$/i, '') : stemOf(first).replace(/ ?\(\d+\)$/, '');
  return { upload, learner, id: '', late: false, name: rest.join('/') || first, attempt: 0 };
}

function choose(all: Owned[]): Pick<Submission, 'upload' | 'note' | 'late'> {
  const sources = all.filter(({ name }) => isTranslationUnit(name) && !NOT_THEIRS.test(name));
  const latest = Math.max(...sources.map(({ attempt }) => attempt));
  const current = sources.filter(({ attempt }) => attempt === latest);
  const named = current.filter(({ name }) => /^solution/i.test(stemOf(name)));
  const candidates = named.length > 0 ? named : current;
  const list = (some: Owned[]): string =>
    some
      .slice(0, 5)
      .map(({ name }) => name)
      .join(', ');
  if (candidates.length === 0)
    return { late: false, note: `There is no C++ source file among: ${list(all)}.` };

  const plainName = ({ name }: Owned): string =>
    name
      .replace(/\.[^.]*$/, '')
      .replace(REPEAT, '')
      .toLowerCase();
  if (new Set(candidates.map(plainName)).size > 1) {
    return {
      late: false,
      note: `Any of these could be the solution: ${list(candidates)}. Grade one by hand.`,
    };
  }
  const repeat = ({ name }: Owned): number => {
    const [, dashed, bracketed] = stemOf(name).match(REPEAT) ?? [];
    return Number(dashed ?? bracketed ?? 0);
  };
  const inOrder = (a: Owned, b: Owned): number =>
    repeat(a) - repeat(b) || a.upload.path.localeCompare(b.upload.path, 'en', { numeric: true });
  const chosen = candidates.toSorted(inOrder).at(-1);
  const others = sources.filter((one) => one !== chosen);
  const note = others.length > 0 ? `Took ${chosen?.name}, and passed over ${list(others)}.` : '';
  return { upload: chosen?.upload, late: chosen?.late ?? false, note };
}

/** One for each learner, in order of name. Nobody who uploaded anything is left out. */
export function findSubmissions(uploads: Upload[]): Submission[] {
  const kept = uploads.filter(({ path }) => !JUNK.test(path));
  const wrapper = commonFolder(kept.map(({ path }) => path));
  const isSystem = (path: string): boolean => SYSTEMS.some(([pattern]) => pattern.test(path));
  const owned = kept.map((one) =>
    ownerOf(one, isSystem(wrapper) ? one.path : one.path.slice(wrapper.length)),
  );
  return [...Map.groupBy(owned, ({ learner, id }) => `${id} ${learner}`).values()]
    .map((all) => ({ learner: all[0]?.learner ?? '', id: all[0]?.id ?? '', ...choose(all) }))
    .sort((a, b) => a.learner.localeCompare(b.learner) || a.id.localeCompare(b.id));
}
