import { Course } from '../../engine/node/course.ts';
import { ROOT } from '../../engine/node/paths.ts';
import { printJson } from '../output.ts';

export function list({ json }: { json?: boolean }): void {
  const course = new Course(ROOT);
  const chapters = course.chapters();
  const labs = course.labs();
  if (json) {
    printJson({
      lessons: chapters.flatMap(({ number, lessons }) =>
        lessons.map(({ id, url }) => ({ id, url, chapter: number })),
      ),
      labs: labs.map(({ id, manifest: { title, targets, covers } }) => {
        return { id, title, file: course.labFile(id), targets, covers };
      }),
      figures: course.figures(),
      challenges: [],
    });
    return;
  }
  const width = Math.max(...labs.map(({ id }) => id.length));
  for (const { folder, number, title, lessons } of chapters) {
    console.log(`Chapter ${number}: ${title}`);
    for (const { url } of lessons) console.log(`  lesson  ${url}`);
    for (const { id, manifest } of labs.filter((lab) => lab.id.startsWith(folder))) {
      console.log(`  lab     ${id.padEnd(width)}  ${manifest.title}`);
    }
  }
}
