import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { applyEdit, parseEdit } from '../../engine/course/edits.ts';
import { excerpt } from '../../engine/course/excerpt.ts';
import { commandsOf } from '../../engine/course/transcripts.ts';
import { Course } from '../../engine/node/course.ts';
import { withScratch } from '../../engine/node/scratch.ts';
import { nextLesson } from '../../site/src/map/next-lesson.ts';
import { chapterProblems } from '../../toolchain/authoring/check-chapter.ts';

describe('an edit', () => {
  const edited = (diff) =>
    applyEdit({ files: [{ name: 'a.cpp', text: 'a\nx\n\nb\nx\n' }] }, parseEdit('e.diff', diff))
      .files[0].text;

  test.each([
    ['-a\n+c\n+d\n', 'c\nd\nx\n\nb\nx\n'],
    [' b\n-x\n', 'a\nx\n\nb\n'],
    ['-x\n\n b\n@@\n-a\n+$&\n', '$&\n\nb\nx\n'],
  ])('%j is made by what its lines say', (diff, expected) => {
    expect(edited(diff)).toBe(expected);
  });

  test.each([
    ['-x\n+y\n', /occur more than once in a.cpp/],
    ['+y\n', /occur more than once/],
    ['-z\n', /“z” are not in a.cpp/],
    ['a\n', /starts with -, \+ or a space/],
  ])('%j is refused', (diff, message) => {
    expect(() => edited(diff)).toThrow(message);
  });
});

test('an excerpt ends at its own brace, or where it is told to', () => {
  const source = 'void f() {\n  for (;;) {\n    g();\n  }\n  return;\n}\nint x;';
  expect(excerpt(source, 'void f')).toBe(source.replace('\nint x;', ''));
  expect(excerpt(source, 'for (')).toBe('for (;;) {\n  g();\n}');
  expect(excerpt(source, 'int x', 'int x')).toBe('int x;');
  expect([excerpt(source, 'absent'), excerpt(source, 'int x')]).toEqual([undefined, undefined]);
});

test('a script has a command to a line, unless it goes on with a backslash', () => {
  expect(commandsOf('# why\na \\\n  b\n\nc\n')).toEqual(['a \\\n  b', 'c']);
});

test.each([
  ['...', 0],
  ['d..', 1],
  ['.s.', 1],
  ['s.s', 2],
  ['.dd.', 3],
  ['d.d', 1],
  ['ddd', -1],
])('with pages %s (done, started), the learner continues at %d', (pages, expected) => {
  const standings = [...pages].map((one) => ({ isDone: one === 'd', isStarted: one === 's' }));
  expect(nextLesson(standings)).toBe(expected);
});

describe('a chapter', () => {
  const page = (order, body = '') => `---\nsidebar:\n  order: ${order}\n---\n${body}`;
  const SHOWN = '<Lab id="ch01/lab" />\n<Edit\n  lab="ch01/lab" name="e" /><Figure id="ch01/f">';
  const term = (lesson) => JSON.stringify({ t: { term: 'T', means: '', lesson } });
  const WHOLE = {
    'lessons/ch01/chapter.json': JSON.stringify({
      title: '',
      part: '',
      summary: '',
      experiments: ['ch01/lab', 'ch01/drawn'],
    }),
    'lessons/ch01/terms.json': term('ch01/a'),
    'lessons/ch01/a.mdx': page(2, SHOWN),
    'lessons/ch01/b.mdx': page(1),
    'lessons/ch01/recap.mdx': page(9),
    'wasm-kernels/ch01/lab.cpp': '',
    'wasm-kernels/ch01/lab.json': '{"version":1,"title":""}',
    'wasm-kernels/edits/ch01/lab.e.diff': '',
    'site/src/figures/ch01/f.astro': '',
    'site/src/figures/ch01/f.json': '{"version":1,"covers":["ch01/drawn"]}',
  };

  const withCourse = (changes, use) =>
    withScratch(async (root) => {
      const write = (name, text) => {
        mkdirSync(dirname(join(root, name)), { recursive: true });
        writeFileSync(join(root, name), text);
      };
      for (const entry of Object.entries({ ...WHOLE, ...changes })) write(...entry);
      return use(new Course(root), write);
    });
  const problemsOf = (course) =>
    chapterProblems(course, course.chapters()[0]).map(({ file, message }) => `${file}: ${message}`);

  test('that is whole has no problems, and its lessons are in their given order', () =>
    withCourse({}, (course) => {
      expect(problemsOf(course)).toEqual([]);
      expect(course.chapters()).toMatchObject([
        { lessons: [{ id: 'ch01/b' }, { id: 'ch01/a' }], recap: { id: 'ch01/recap' } },
      ]);
    }));

  test.each([
    [{ 'site/src/figures/ch01/f.json': '{"version":1}' }, /Nothing shows ch01\/drawn/],
    [{ 'wasm-kernels/edits/ch01/lab.new.diff': '' }, /lab.new.diff: No lesson shows it/],
    [{ 'lessons/ch01/a.mdx': page(2, SHOWN.replace('<Lab', '<b')) }, /lab.cpp: No lesson/],
    [{ 'lessons/ch01/b.mdx': page(1, '```cpp\nint x;\n```\n') }, /b.mdx: It has C\+\+ in a/],
    [{ 'lessons/ch01/terms.json': term('ch01/gone') }, /There is no lesson ch01\/gone/],
    [{ 'wasm-kernels/tools/ch01/t.sh': 'true' }, /npm run transcripts -- ch01\/t/s],
  ])('is refused with %j', (changes, message) =>
    withCourse(changes, (course) => {
      expect(problemsOf(course)).toEqual([expect.stringMatching(message)]);
    }),
  );

  test('has a stale transcript once a file that its script names has changed', () =>
    withCourse({ 'wasm-kernels/tools/ch01/t.sh': 'cc ch01/lab.cpp' }, (course, write) => {
      const { hash: source_hash } = course.transcriptSource('ch01/t');
      const transcript = { version: 1, machine: '', day: '2026-01-01', source_hash, steps: [] };
      write(course.transcriptFile('ch01/t'), JSON.stringify(transcript));
      expect(problemsOf(course)).toEqual([]);
      write('wasm-kernels/ch01/lab.cpp', '// changed');
      expect(problemsOf(course)).toEqual([expect.stringMatching(/has changed since/)]);
    }));
});
