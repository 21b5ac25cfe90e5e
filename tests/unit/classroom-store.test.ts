import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { submit } from '../../classroom/coursework/submissions.ts';
import { startSession } from '../../classroom/people/accounts.ts';
import { databasePath, lockFolder } from '../../classroom/store/folder.ts';
import { forLearner } from '../../engine/grade/grade.ts';
import { ROOT } from '../../engine/node/paths.ts';
import {
  csvRows,
  openTestClassroom,
  PASSWORD,
  scratchFolder,
  seedClass,
} from '../support/classroom.ts';
import { hotloop } from '../support/command.ts';

let classroom = null;
beforeEach(() => {
  classroom = openTestClassroom();
});
afterEach(() => classroom.close());

const run = (...args) => hotloop([...args, '--data', classroom.folder, '--json']);
const allBytes = () =>
  readdirSync(classroom.folder)
    .map((name) => readFileSync(join(classroom.folder, name), 'latin1'))
    .join();

test('a full disk refuses a submission in plain words, and stores none of it', async () => {
  const { assignment, enrol } = seedClass(classroom.db, 'ours');
  const learner = classroom.as(enrol('learner'));
  const send = () =>
    learner.post(`assignments/${assignment.id}/submissions/`, { source: 'int a;'.repeat(9000) });
  vi.spyOn(console, 'error').mockImplementationOnce(() => {});
  classroom.db.sqlite.exec('PRAGMA max_page_count = 1');
  const { status, json } = await send();
  expect([status, json.error.message]).toEqual([507, expect.stringContaining('NOT stored')]);
  expect(classroom.db.number`SELECT (SELECT count(*) FROM jobs) + count(*) FROM submissions`).toBe(
    0,
  );
  classroom.db.sqlite.exec('PRAGMA max_page_count = 100000');
  expect((await send()).status).toBe(201);
});

test('a backup made while serving restores whole, and what it replaces is kept', async () => {
  const { assignment, enrol } = seedClass(classroom.db, 'ours');
  const learner = enrol('learner');
  const { id } = submit(classroom.db, assignment, learner, 'int before;');
  const file = join(classroom.folder, 'backup');
  expect((await run('backup', file)).json).toMatchObject({ classes: 1, submissions: 1 });
  expect((await run('backup', file)).json.error.message).toMatch(/exists/);
  submit(classroom.db, assignment, learner, 'int after;');

  const unlock = lockFolder(classroom.folder);
  expect((await run('restore', file)).json.error.message).toMatch(/Stop it first/);
  unlock();
  await classroom.shut();
  writeFileSync(`${file}-cut`, readFileSync(file).subarray(0, 30_000));
  expect((await run('restore', `${file}-cut`)).status).toBe(2);
  expect(existsSync((await run('restore', file)).json.replaced)).toBe(true);
  classroom = openTestClassroom({ folder: classroom.folder });
  expect(classroom.db.all`SELECT submission_id FROM jobs`).toEqual([{ submission_id: id }]);
});

test('the command makes a link that resets an instructor’s password', async () => {
  seedClass(classroom.db, 'ours');
  expect((await run('reset-password', 'who')).json.error.message).toContain('ours-instructor');
  const { path } = (await run('reset-password', 'ours-instructor')).json;
  classroom.clock.now = Date.now();
  await classroom.as().post(`/${path}`, { password: PASSWORD });
  expect(
    (await classroom.as().post('sign-in/', { login: 'ours-instructor', password: PASSWORD }))
      .status,
  ).toBe(200);
});

test('deleting a learner or a class leaves nothing of them in the files', async () => {
  const { klass, instructor, assignment, enrol } = seedClass(classroom.db, 'ours');
  const [gone, other] = [enrol('unique-name'), enrol('second-name')];
  classroom.mark(submit(classroom.db, assignment, gone, 'int unique_code;').id, 50);
  submit(classroom.db, assignment, other, 'int second_code;');
  const staff = classroom.as(instructor);
  await staff.post(`assignments/${assignment.id}/people/${gone.id}/override/`, {
    points: '1',
    reason: 'unique reason',
  });
  expect((await staff.post(`people/${gone.id}/delete/`, { confirm: 'no' })).status).toBe(400);
  await staff.post(`people/${gone.id}/delete/`, { confirm: gone.name });
  expect(allBytes().match(/unique.(name|code|reason)|second_code/g)).toEqual(['second_code']);
  await staff.post(`classes/${klass.id}/delete/`, { confirm: klass.name });
  expect(allBytes()).not.toMatch(/second.(name|code)|accumulate/);
});

test('a database of a later release is refused, and left alone', async () => {
  classroom.db.sqlite.exec('PRAGMA user_version = 999');
  expect(() => openTestClassroom({ folder: classroom.folder })).toThrow(/later Hotloop/);
});

test('a database of version 1 opens whole', async () => {
  await classroom.close();
  const folder = scratchFolder();
  const old = new DatabaseSync(databasePath(folder));
  old.exec(readFileSync(join(ROOT, 'tests', 'stored', 'classroom-1.sql'), 'utf8'));
  old.close();
  classroom = openTestClassroom({ folder });
  const instructor = classroom.as({
    session: startSession(
      classroom.db,
      classroom.db.get`SELECT * FROM accounts WHERE rank = 'owner'`,
    ),
  });
  const { id } = classroom.db.get`SELECT id FROM classes`;
  const rows = csvRows((await instructor.page(`classes/${id}/marks.csv?format=canvas`)).text);
  expect(rows.map((row) => row.at(-1))).toEqual(['Sums', '20', '20', '20', '15', '12.5']);
  for (const one of classroom.db.all`SELECT id FROM submissions`) {
    expect((await instructor.page(`submissions/${one.id}/`)).status).toBe(200);
  }
  const learner = { login: 'first@example.edu', password: PASSWORD };
  expect((await classroom.as().post('sign-in/', learner)).status).toBe(200);
});

test('a learner reads of an inconclusive grade of version 1 what they read then', async () => {
  const shown = {
    'It is correct, but noisy. Close other programs, and grade it again.':
      'It is correct, but noisy.',
    'Built natively, it fails.': 'Built natively, it fails.',
    "The fault is in the challenge's reference: secret":
      'The fault is in the grader, not in your code.',
  };
  await classroom.close();
  const folder = scratchFolder();
  const old = new DatabaseSync(databasePath(folder));
  old.exec(readFileSync(join(ROOT, 'tests', 'stored', 'classroom-1.sql'), 'utf8'));
  const spoil = old.prepare(`
    UPDATE gradings SET status = 'inconclusive',
      grade = json_set(grade, '$.status', 'inconclusive', '$.message', ?)
    WHERE id = (SELECT min(id) FROM gradings WHERE status != 'inconclusive')`);
  for (const message of Object.keys(shown)) spoil.run(message);
  old.close();
  classroom = openTestClassroom({ folder });
  const rows = classroom.db.all`SELECT grade FROM gradings WHERE status = 'inconclusive'`;
  const grades = rows.map(({ grade }) => JSON.parse(grade));
  expect(Object.fromEntries(grades.map((one) => [one.message, forLearner(one).message]))).toEqual(
    shown,
  );
});
