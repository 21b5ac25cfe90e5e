import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { HotloopError } from '../../engine/errors.ts';
import { idSchema } from '../../engine/manifest/lab.ts';
import { Course } from '../../engine/node/course.ts';
import { ROOT } from '../../engine/node/paths.ts';
import { requireEmptyFolder, requireNewId } from './scaffold.ts';

type Copy = [source: string, target: string];

const TEMPLATE = join(ROOT, 'toolchain', 'authoring', 'template');

/** The headers that a copy of the lab `from` needs, and that the chapter of `id` does not have. */
function missingHeaders(root: string, id: string, from: string): Copy[] {
  const course = new Course(root);
  const [, ...headers] = course.lab(from).project.files;
  return headers.flatMap(({ name }): Copy[] => {
    const source = join(root, course.headerFile(from, name));
    const target = join(root, course.headerFile(id, name));
    if (!existsSync(target)) return [[source, target]];
    if (readFileSync(source).equals(readFileSync(target))) return [];
    const clash = `${from} includes ${name}, and ${course.headerFile(id, name)} is another header`;
    throw new HotloopError('input', `${clash}. Rename one of them, or choose another chapter.`);
  });
}

/**
 * Writes a lab into the course at `root`, from the template or as a copy of the lab `from` without
 * its edits and recordings. Returns the paths of the new files.
 */
export function newLab(root: string, id: string, from?: string): string[] {
  if (!idSchema.safeParse(id).success) {
    throw new HotloopError('input', `A lab needs an id such as ch05/name, and ${id} is not one.`);
  }
  const course = new Course(root);
  requireNewId(course, id);
  requireEmptyFolder(join(root, course.labFolder(id)));
  const source = join(root, course.labFile(id));
  const manifest = join(root, course.manifestFile(id));
  const copies: Copy[] = from
    ? [
        [join(root, course.labFile(from)), source],
        [join(root, course.manifestFile(from)), manifest],
        ...missingHeaders(root, id, from),
      ]
    : [
        [join(TEMPLATE, 'lab.cpp'), source],
        [join(TEMPLATE, 'lab.json'), manifest],
      ];
  for (const copy of copies) cpSync(...copy);
  return copies.map(([, target]) => target);
}
