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
  /** The data folder, which the caller has locked. */
  folder: string;
  /** The HTML of the built site's page at /classroom/, which is the template for every page. */
  page: string;
  pool: WorkerPool;
  now?: () => number;
}

export interface Classroom extends Pick<Services, 'db' | 'dispatcher'> {
  app: Hono;
  /** The link that makes the first account, relative to the site's base. Absent once it is used. */
  firstAccountPath?: string;
  close(): Promise<void>;
}

/** Disk errors are ignored here, so that a server with a full disk can still start and say so. */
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
