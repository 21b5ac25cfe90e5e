// Whether a chapter is whole, and its pages agree with the files that they show. It runs nothing.
import type { Chapter } from '../../engine/course/chapter.ts';
import { messageOf } from '../../engine/errors.ts';
import type { Course } from '../../engine/node/course.ts';
import type { Problem } from './check-lab.ts';

const FENCED_CPP = /^ *```(?:cpp|c\+\+|c)\n([\s\S]*?)^ *```/gm;

function uncovered(course: Course, { folder, experiments }: Chapter): Problem[] {
  const covered = new Set([
    ...course.labs().flatMap(({ id, manifest }) => [id, ...manifest.covers]),
    ...course.figures().flatMap(({ covers }) => covers),
  ]);
  const advice = 'Write that lab, or add it to what a lab or a figure `covers`.';
  return experiments
    .filter((id) => !covered.has(id))
    .map((id) => ({
      file: `lessons/${folder}/chapter.json`,
      message: `Nothing shows ${id}. ${advice}`,
    }));
}

function unshown(course: Course, { folder }: Chapter): Problem[] {
  const tags = course
    .pageIds()
    .flatMap((id) => course.lessonText(id).match(/<(Lab|Figure|Edit)\s[^>]*>/g) ?? []);
  const isShown = (tag: string, ...values: string[]): boolean =>
    tags.some(
      (one) => one.startsWith(`<${tag}`) && values.every((text) => one.includes(`"${text}"`)),
    );
  const isOwn = (id: string): boolean => id.startsWith(`${folder}/`);
  const labs = course.labIds().filter(isOwn);
  const files = [
    ...labs.filter((id) => !isShown('Lab', id)).map((id) => course.labFile(id)),
    ...labs.flatMap((id) =>
      course
        .editNames(id)
        .filter((name) => !isShown('Edit', id, name))
        .map((name) => course.editFile(id, name)),
    ),
    ...course
      .figures()
      .filter(({ id }) => isOwn(id) && !isShown('Figure', id))
      .map(({ id }) => `site/src/figures/${id}.astro`),
  ];
  return files.map((file) => ({ file, message: 'No lesson shows it. Use it, or remove it.' }));
}

function looseCode(course: Course, { folder }: Chapter): Problem[] {
  const pages = course.pageIds().filter((id) => id.startsWith(folder));
  const message = 'It has C++ in a code fence, which nothing compiles. Use an Excerpt or an Edit.';
  return pages
    .filter((id) => course.lessonText(id).match(FENCED_CPP))
    .map((id) => ({ file: `lessons/${id}.mdx`, message }));
}

function staleTranscripts(course: Course, { folder }: Chapter): Problem[] {
  const own = course.transcriptIds().filter((id) => id.startsWith(folder));
  return own.flatMap((id) => {
    let finding = 'Its script, or a file that the script names, has changed since it was recorded.';
    try {
      if (course.transcript(id).source_hash === course.transcriptSource(id).hash) return [];
    } catch (error) {
      finding = messageOf(error);
    }
    const message = `${finding} Run \`npm run transcripts -- ${id}\`.`;
    return [{ file: course.transcriptFile(id), message }];
  });
}

function deadEnds(course: Course, { folder }: Chapter): Problem[] {
  const pages = course.pageIds();
  const terms = course.terms();
  const file = `lessons/${folder}/terms.json`;
  const own = terms.filter(({ chapter }) => chapter === folder);
  const challenges = course.challenges().filter(({ id }) => id.startsWith(folder));
  const missing = (where: string, lessons: string[]): Problem[] =>
    lessons
      .filter((id) => !pages.includes(id))
      .map((id) => ({ file: where, message: `There is no lesson ${id}.` }));
  return [
    ...missing(
      file,
      own.map(({ lesson }) => lesson),
    ),
    ...own
      .filter((term) => terms.find(({ id }) => id === term.id) !== term)
      .map(({ id }) => ({ file, message: `An earlier chapter already defines ${id}.` })),
    ...challenges.flatMap(({ id, manifest }) =>
      missing(`${course.challengeFolder(id)}/challenge.json`, manifest.lessons),
    ),
  ];
}

export function chapterProblems(course: Course, chapter: Chapter): Problem[] {
  const checks = [uncovered, unshown, looseCode, staleTranscripts, deadEnds];
  return checks.flatMap((check) => check(course, chapter));
}
