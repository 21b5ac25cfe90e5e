// Works out which learner each file belongs to, in a download from a learning management system.
import { HotloopError } from '../errors.ts';
import { isTranslationUnit } from '../source/project.ts';
import { isLmsName, type LmsName, type NameReader, nameReaderFor } from './lms-names.ts';

export interface Upload {
  /** The path within the folder or zip, with forward slashes. A folder's path ends in one. */
  path: string;
  /** The size of what `read` gives, to be checked first. */
  bytes: number;
  read(): Promise<Uint8Array>;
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

interface LearnerFile extends LmsName {
  upload: Upload;
}

/** An upload, and its path below the folders that hold the whole class. */
interface Unwrapped {
  upload: Upload;
  path: string;
}

interface Choice extends Pick<Submission, 'upload' | 'note' | 'late'> {
  /** Whether there is no upload because several files could be the solution. */
  isAmbiguous?: boolean;
}

const NO_OWNER = { learner: '', id: '', late: false, attempt: 0, date: '', serial: 0, doubt: '' };

const LITTER = /^(__MACOSX|\._.*|Thumbs\.db|desktop\.ini|index\.html|)$/i;
/** Files that come with a downloaded project, or that a build makes. They are not solutions. */
const PROJECT_FILES = /(^|\/)(hotloop|CMakeFiles)\/|(^|\/)(driver|tests|workload)\.cpp$/;
/** The suffix that a browser or a system adds to the name of a file that is uploaded again. */
const REPEAT = /(?:-(\d+)| ?\((\d+)\))$/;

const keyOf = ({ learner, id }: Pick<Submission, 'learner' | 'id'>): string => `${id} ${learner}`;

const stemOf = (path: string): string => path.replace(/^.*\/|(?<=[^/])\.[^./]*$/g, '');

/** A name that starts with a dot is a hidden file's, unless a system made it from a learner's. */
const isJunkName = (name: string): boolean =>
  LITTER.test(name) || (name.startsWith('.') && !isLmsName(name));

/** Whether the path is a folder's, or is of a file that an operating system or an LMS added. */
export const isJunk = (path: string): boolean => path.split('/').some(isJunkName);

const isCandidate = (name: string): boolean =>
  isTranslationUnit(name) && (/(^|\/)solution[^/]*$/i.test(name) || !PROJECT_FILES.test(name));

/** Whether the paths in a folder or a zip are one learner's solution, and not a class's. */
export function isOneSolution(paths: string[]): boolean {
  const sources = paths.filter((path) => !isJunk(path) && isCandidate(path));
  return (
    sources.length > 0 && sources.every((one) => /^(src\/)?(solution|main)\b[^/]*$/i.test(one))
  );
}

/** Takes off the folders that every path shares, such as the folder that a zip was made from. */
function unwrap(all: Unwrapped[]): Unwrapped[] {
  const files = all.filter(({ path }) => !isJunkName(path.split('/')[0] ?? ''));
  const paths = files.map(({ path }) => path);
  const folder = paths[0]?.match(/^[^/]+\//)?.[0];
  if (!folder || !paths.every((path) => path.startsWith(folder)) || nameReaderFor(paths))
    return files;
  const inner = files.map(({ upload, path }) => ({ upload, path: path.slice(folder.length) }));
  // A folder that holds just one learner's solution is named for that learner, so it is kept.
  return isOneSolution(inner.map(({ path }) => path)) ? files : unwrap(inner);
}

function ownerOf({ upload, path }: Unwrapped, readName: NameReader | undefined): LearnerFile {
  const named = readName?.(path);
  if (named) return { upload, ...named };
  const [first = '', ...rest] = path.split('/');
  const stem = rest.length > 0 ? first.replace(/\.zip$/i, '') : stemOf(first);
  const [, learner = stem, again] = stem.match(/^(.+?) ?\((\d+)\)$/) ?? [];
  const name = rest.join('/') || first;
  return { ...NO_OWNER, upload, learner, name, attempt: Number(again ?? 0) };
}

function choose(files: LearnerFile[]): Choice {
  const all = files.filter(
    ({ upload, name }) => !upload.path.endsWith('/') && !(name && isJunk(name)),
  );
  if (all.length === 0) return { late: false, note: 'There are no files, or only hidden ones.' };
  const sources = all.filter(({ name }) => isCandidate(name));
  const latest = sources.reduce((most, { attempt }) => Math.max(most, attempt), 0);
  const dates = [...new Set(sources.map(({ date }) => date))];
  if (Number.isNaN(latest) && dates.length > 1) {
    const note = `Any of these attempts could be the last: ${dates.join('; ')}.`;
    return { late: false, note, isAmbiguous: true };
  }
  const current = sources.filter(({ attempt }) => Object.is(attempt, latest));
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
  return choose(uploads.map((upload) => ({ ...NO_OWNER, upload, name: upload.path })));
}

function submissionOf(files: LearnerFile[]): Submission {
  const { learner = '', id = '' } = files[0] ?? {};
  const { isAmbiguous, ...choice } = choose(files);
  const { doubt } = files.find(({ upload }) => upload === choice.upload) ?? {};
  const note = [choice.note, isAmbiguous && 'Grade one by hand.', doubt].filter(Boolean).join(' ');
  return { learner: learner.normalize(), id, ...choice, note };
}

/** Throws if what looks like one learner's folder or zip is itself a download from an LMS. */
function requireOneLearner(files: LearnerFile[]): void {
  const names = files.map(({ name }) => name).filter((name) => !isJunk(name));
  const readName = nameReaderFor(names);
  const owners = new Set(names.flatMap((name) => readName?.(name) ?? []).map(keyOf));
  if (owners.size < 2) return;
  const what = `“${files[0]?.learner}” holds the work of ${owners.size} learners`;
  throw new HotloopError('input', `${what}, and has other files beside it. Grade it by itself.`);
}

function requireDistinct(submissions: Submission[]): void {
  const [twin] = [...Map.groupBy(submissions, keyOf).values()].find((all) => all.length > 1) ?? [];
  if (!twin) return;
  const what = `Two names read as “${twin.learner}”, and differ only in how Unicode spells them.`;
  throw new HotloopError('input', `${what} Rename one, so that they cannot be confused.`);
}

/**
 * Returns one submission for each learner who has a file or a folder, in order of name. Throws if
 * two learners could be confused.
 */
export function findSubmissions(uploads: Upload[]): Submission[] {
  const files = unwrap(uploads.map((upload) => ({ upload, path: upload.path })));
  const readName = nameReaderFor(files.map(({ path }) => path));
  const owned = files.map((file) => ownerOf(file, readName));
  const learners = [...Map.groupBy(owned, keyOf).values()];
  if (!readName) learners.forEach(requireOneLearner);
  const submissions = learners.map(submissionOf);
  requireDistinct(submissions);
  return submissions.sort((a, b) => a.learner.localeCompare(b.learner) || a.id.localeCompare(b.id));
}
