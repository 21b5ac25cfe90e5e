// Works out which learner each file belongs to, in a download from a learning management system.
import { isTranslationUnit } from '../source/project.ts';

export interface Upload {
  /** The path within the folder or zip, with forward slashes. */
  path: string;
  read(): Uint8Array;
}

export interface Submission {
  learner: string;
  /** The system's id for the learner, or empty if the file names have none. */
  id: string;
  /** Whether the system marked the chosen upload as late. */
  late: boolean;
  /** The file to grade. If there is none, `note` says why. */
  upload?: Upload;
  note: string;
}

interface LearnerFile extends Pick<Submission, 'learner' | 'id' | 'late'> {
  upload: Upload;
  /** The name that the learner gave the file. */
  name: string;
  /** The attempt that the file belongs to. A later attempt has a larger number. */
  attempt: number;
  /** Canvas's number for the file, which rises with each upload. */
  serial: number;
}

interface Choice extends Pick<Submission, 'upload' | 'note' | 'late'> {
  /** Whether there is no upload because several files could be the solution. */
  isAmbiguous?: boolean;
}

/**
 * How each system names a learner's folder or file. `rest` is the learner's own part, and may look
 * like anything, so each pattern takes as little as it can before that.
 */
const SYSTEMS = [
  // Moodle
  /^(?<learner>[^/]+?)_(?<id>\d+)_assignsubmission_[a-z]+_?\/?(?<rest>.*)$/,
  // Blackboard
  /^[^/]*?_(?<learner>[^_/]+)_attempt_(?<stamp>\d{4}(-\d\d){5})_?(?<rest>.*)$/,
  // Brightspace
  /^(?<id>\d+)-\d+ - (?<learner>[^/]+?) ?- (?<date>[^/]+? [AP]M)(?:\/| - )(?<rest>.*)$/,
  // Canvas
  /^(?<learner>[^/_]+(?:_[^/_\d]+)*?)(?<late>_late)?_(?<id>\d+)_(?:(?<serial>\d+)_|(?=(text|link)\.html$))(?<rest>[^/]*\.\w+(\/.*)?)$/i,
];

const JUNK = /(^|\/)(__MACOSX|\.[^/]*|Thumbs\.db|desktop\.ini)(\/|$)|^index\.html$/i;
/** Files that come with a downloaded project, or that a build makes. They are not solutions. */
const PROJECT_FILES = /(^|\/)(hotloop|CMakeFiles)\/|(^|\/)(driver|tests|workload)\.cpp$/;
/** The suffix that a browser or a system adds to the name of a file that is uploaded again. */
const REPEAT = /(?:-(\d+)| ?\((\d+)\))$/;

const stemOf = (path: string): string => path.replace(/^.*\/|(?<=[^/])\.[^./]*$/g, '');

const isCandidate = (name: string): boolean =>
  isTranslationUnit(name) && (/(^|\/)solution[^/]*$/i.test(name) || !PROJECT_FILES.test(name));

/** One system made the whole archive, so this picks the pattern that fits most top-level names. */
function systemOf(paths: string[]): RegExp | undefined {
  const tops = [...Map.groupBy(paths, (path) => path.split('/')[0]).values()];
  const votes = (system: RegExp): number => tops.filter(([path = '']) => system.test(path)).length;
  const [best] = SYSTEMS.toSorted((a, b) => votes(b) - votes(a));
  return best && 2 * votes(best) >= Math.max(tops.length, 1) ? best : undefined;
}

/** The folder prefix that every path shares, such as the folder that a zip was made from. */
function commonFolder(paths: string[]): string {
  const folder = paths[0]?.match(/^[^/]+\//)?.[0] ?? '';
  if (!folder || systemOf(paths) || !paths.every((path) => path.startsWith(folder))) return '';
  const rest = paths.map((path) => path.slice(folder.length));
  // A folder that holds just one learner's solution is named for that learner, so it is kept.
  const sources = rest.filter(isCandidate);
  const isLearner = sources.every((path) => /^(src\/)?(solution|main)\b[^/]*$/i.test(path));
  return isLearner && sources.length > 0 ? '' : folder + commonFolder(rest);
}

function ownerOf(upload: Upload, path: string, system: RegExp | undefined): LearnerFile {
  const groups = system && path.match(system)?.groups;
  if (groups) {
    const { learner = '', id = '', late, rest: name = '', serial, stamp, date = '' } = groups;
    const when =
      stamp?.replaceAll('-', '') ?? Date.parse(date.replace(/(\d\d) ([AP]M)$/, ':$1 $2'));
    const order = { attempt: Number(when) || 0, serial: Number(serial ?? 0) };
    return { upload, learner, id, late: Boolean(late), name, ...order };
  }
  const [first = '', ...rest] = path.split('/');
  const stem = rest.length > 0 ? first.replace(/\.zip$/i, '') : stemOf(first);
  const [, learner = stem, again] = stem.match(/^(.+?) ?\((\d+)\)$/) ?? [];
  const name = rest.join('/') || first;
  return { upload, learner, id: '', late: false, name, attempt: Number(again ?? 0), serial: 0 };
}

function choose(all: LearnerFile[]): Choice {
  const sources = all.filter(({ name }) => isCandidate(name));
  const latest = Math.max(...sources.map(({ attempt }) => attempt));
  const current = sources.filter(({ attempt }) => attempt === latest);
  const named = current.filter(({ name }) => /^solution/i.test(stemOf(name)));
  const candidates = named.length > 0 ? named : current;
  const list = (some: LearnerFile[]): string =>
    some
      .slice(0, 5)
      .map(({ name }) => name)
      .join(', ');
  if (candidates.length === 0)
    return { late: false, note: `There is no C++ source file among: ${list(all)}.` };

  const plainName = ({ name }: LearnerFile): string =>
    name
      .replace(/\.[^.]*$/, '')
      .replace(REPEAT, '')
      .toLowerCase();
  if (new Set(candidates.map(plainName)).size > 1) {
    return {
      late: false,
      note: `Any of these could be the solution: ${list(candidates)}.`,
      isAmbiguous: true,
    };
  }
  const repeat = ({ name }: LearnerFile): number => {
    const [, dashed, bracketed] = stemOf(name).match(REPEAT) ?? [];
    return Number(dashed ?? bracketed ?? 0);
  };
  const inOrder = (a: LearnerFile, b: LearnerFile): number =>
    a.serial - b.serial ||
    repeat(a) - repeat(b) ||
    a.upload.path.localeCompare(b.upload.path, 'en', { numeric: true });
  const chosen = candidates.toSorted(inOrder).at(-1);
  const others = sources.filter((one) => one !== chosen);
  const later = all.filter(({ attempt }) => attempt > latest);
  const note = [
    others.length > 0 && `Took ${chosen?.name}, and passed over ${list(others)}.`,
    later.length > 0 && `A later attempt has no C++ source: ${list(later)}.`,
  ]
    .filter(Boolean)
    .join(' ');
  return { upload: chosen?.upload, late: chosen?.late ?? false, note };
}

/**
 * Picks the solution from one learner's files. The note states any problem, and gives no advice.
 */
export function findSolution(uploads: Upload[]): Pick<Submission, 'upload' | 'note'> {
  const noOwner = { learner: '', id: '', late: false, attempt: 0, serial: 0 };
  const kept = uploads.filter(({ path }) => !JUNK.test(path));
  return choose(kept.map((upload) => ({ ...noOwner, upload, name: upload.path })));
}

function submissionOf(files: LearnerFile[]): Submission {
  const { learner = '', id = '' } = files[0] ?? {};
  const { isAmbiguous, ...choice } = choose(files);
  const note = isAmbiguous ? `${choice.note} Grade one by hand.` : choice.note;
  return { learner, id, ...choice, note };
}

/** Returns one submission for each learner who uploaded anything, in order of name. */
export function findSubmissions(uploads: Upload[]): Submission[] {
  const kept = uploads.filter(({ path }) => !JUNK.test(path));
  const wrapper = commonFolder(kept.map(({ path }) => path));
  const inner = ({ path }: Upload): string => path.slice(wrapper.length);
  const system = systemOf(kept.map(inner));
  const owned = kept.map((one) => ownerOf(one, inner(one), system));
  return [...Map.groupBy(owned, ({ learner, id }) => `${id} ${learner}`).values()]
    .map(submissionOf)
    .sort((a, b) => a.learner.localeCompare(b.learner) || a.id.localeCompare(b.id));
}
