// Build time only.
import { Course } from '../../engine/node/course.ts';

export const course = new Course(process.env.HOTLOOP_ROOT ?? '..');
