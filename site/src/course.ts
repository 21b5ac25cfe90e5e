// The course as the pages read it while the site is built. No browser script may import this.
import { Course } from '../../engine/node/course.ts';

export const course = new Course(process.env.HOTLOOP_ROOT ?? '..');
