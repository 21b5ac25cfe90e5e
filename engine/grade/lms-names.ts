// Reads a learner's name, id and attempt from the names that learning management systems give to
// the files and folders of a download.

export interface LmsName {
  learner: string;
  /** The system's id for the learner, or empty if the file names have none. */
  id: string;
  late: boolean;
  /** The name that the learner gave the file. */
  name: string;
  /** A later attempt has a larger number. It is NaN if the attempt's date cannot be read. */
  attempt: number;
  /** The attempt's date, as the system wrote it. */
  date: string;
  /** Canvas's number for the file, which rises with each upload. */
  serial: number;
  /** Says how else the learner's name could be read, or is empty. */
  doubt: string;
}

export type NameReader = (path: string) => LmsName | undefined;

// In each pattern, `rest` is the learner's own part. It may look like anything, so a pattern takes
// as little as it can before that.

/** The default group has no id. */
const MOODLE = [/^(?<learner>[^/]+?)(?:_(?<id>\d+))?_assignsubmission_[a-z]+_?\/?(?<rest>.*)$/];

/** Here `learner` still starts with the assignment's title. Both may have underscores. */
const BLACKBOARD = [/^(?<learner>[^/]+?)_attempt_(?<stamp>\d{4}(-\d\d){5})_?(?<rest>.*)$/];

/** The date is in the instructor's own locale. */
const BRIGHTSPACE = [
  /^(?<id>\d+)-\d+ - (?<learner>[^/]+?) ?- (?<date>(?:(?! - )[^/])*?\d{4}[^/]*?)(?:\/| - )(?<rest>.*)$/,
];

/** Canvas leaves no number between two underscores in a name, but a group's name may end in one. */
const WORDS = String.raw`[^/_]*(?:_(?!\d+_)[^/_]*)*?`;
const FILE = String.raw`(?:(?<serial>\d+)_|(?=(text|link)\.html$))(?<rest>[^/]*\.\w+(\/.*)?|[^/]+)`;
const CANVAS = [
  '(?<late>LATE_)?(?<learner>anon)_(?<id>[a-z0-9]{5})',
  String.raw`(?<learner>${WORDS}(_\d+)?)(?<late>_LATE)_(?<id>\d+)`,
  // Of three numbers in a row, a first that is under 100 is likelier a group's than a user's id.
  String.raw`(?<learner>${WORDS}_(?<group>\d\d?))_(?<id>\d+)`,
  String.raw`(?<learner>${WORDS})_(?<id>\d+)`,
].map((owner) => new RegExp(`^${owner}_${FILE}$`, 'i'));

const SYSTEMS = [MOODLE, BLACKBOARD, BRIGHTSPACE, CANVAS];

const ENGLISH_OR_ISO = /\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)|^\d{4}-\d\d-\d\d/i;

/** Brightspace leaves the colon out of the time, which is of 12 hours or of 24. */
function parseDate(date: string): number {
  const [, day = '', hour, minute, half = ''] =
    date.match(/^(.*)\s(\d\d?)[_.h]?(\d\d)\s?([AP]\.?M\.?)?$/i) ?? [];
  if (!ENGLISH_OR_ISO.test(day)) return Number.NaN;
  return Date.parse(`${day} ${hour}:${minute} ${half.replaceAll('.', '')} UTC`);
}

function read(system: RegExp[], path: string): LmsName | undefined {
  const groups = system.find((pattern) => pattern.test(path))?.exec(path)?.groups;
  if (!groups) return undefined;
  const { learner = '', id = '', late, rest: name = '', serial, stamp, date = '', group } = groups;
  const otherId = group ?? (serial && !late && /^\d+_/.test(name) ? serial : undefined);
  return {
    learner,
    id,
    late: Boolean(late),
    name,
    attempt: date ? parseDate(date) : Number(stamp?.replaceAll('-', '') ?? 0),
    date,
    serial: Number(serial ?? 0),
    doubt: otherId ? `Check the id: the file's name could also mean ${otherId}.` : '',
  };
}

export const isLmsName = (path: string): boolean => SYSTEMS.some((system) => read(system, path));

/** Blackboard's title is what all of the names start with, up to an underscore. */
function withoutTitle(paths: string[]): NameReader {
  const names = paths.flatMap((path) => read(BLACKBOARD, path)?.learner ?? []);
  let title = names[0]?.replace(/[^_]*$/, '') ?? '';
  for (const name of names) {
    while (!name.startsWith(title)) title = title.replace(/[^_]*_$/, '');
  }
  const doubt = /_.*_/.test(title) ? `Check the name: “${title}” was taken for the title.` : '';
  return (path) => {
    const found = read(BLACKBOARD, path);
    return found && { ...found, learner: found.learner.slice(title.length), doubt };
  };
}

/** One system made the whole download, so this picks the one that fits most top-level names. */
export function nameReaderFor(paths: string[]): NameReader | undefined {
  const tops = [...Map.groupBy(paths, (path) => path.split('/')[0]).values()];
  const votes = SYSTEMS.map((system) => tops.filter(([path = '']) => read(system, path)).length);
  const most = Math.max(...votes);
  const system = SYSTEMS[votes.indexOf(most)];
  if (!system || 2 * most < Math.max(tops.length, 1)) return undefined;
  return system === BLACKBOARD ? withoutTitle(paths) : (path) => read(system, path);
}
