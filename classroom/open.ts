// Puts a classroom together: its database, its queue and its pages.
import type { Hono } from 'hono';
import type { WorkerPool } from '../grader/worker/protocol.ts';
import { classroomApp } from './app.ts';
import { Dispatcher } from './dispatch/dispatcher.ts';
import { linkPath, ownerLink } from './people/links.ts';
import { Database, isDiskError } from './store/database.ts';
import { databasePath } from './store/folder.ts';
import { PageTemplate } from './web/page-template.ts';
import type { Services } from './web/request-context.ts';
import { Throttle } from './web/throttle.ts';

export interface ClassroomOptions
  extends Pick<Services, 'base' | 'publicOrigin' | 'builtInChallenges'> {
  /** The caller has locked it. */
  folder: string;
  /** The built site's own page at /classroom/. */
  page: string;
  pool: WorkerPool;
  now?: () => number;
}

export interface Classroom extends Pick<Services, 'db' | 'dispatcher'> {
  app: Hono;
  /** Below the site's base, until someone has used it. */
  firstAccountPath?: string;
  close(): Promise<void>;
}

/** A full disk must not keep the server from starting, and from saying that it is full. */
function firstAccountPath(db: Database): string | undefined {
  try {
    const token = ownerLink(db);
    return token && linkPath(token);
  } catch (error) {
    if (isDiskError(error)) return undefined;
    throw error;
  }
}

export function openClassroom({ folder, page, pool, now, ...site }: ClassroomOptions): Classroom {
  const db = new Database(databasePath(folder), now);
  const dispatcher = new Dispatcher(db, pool);
  const services = {
    ...site,
    db,
    dispatcher,
    template: new PageTemplate(page),
    throttle: new Throttle(),
  };
  return {
    db,
    dispatcher,
    app: classroomApp(services),
    firstAccountPath: firstAccountPath(db),
    close: () => dispatcher.close().then(() => db.close()),
  };
}
