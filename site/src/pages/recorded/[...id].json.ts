// Each lab's recorded runs, ready to draw.
import type { APIRoute, GetStaticPaths } from 'astro';
import { course } from '../../course.ts';

export const getStaticPaths: GetStaticPaths = () =>
  course.labIds().map((id) => ({ params: { id } }));

export const GET: APIRoute = async ({ params }) =>
  Response.json(await course.currentRuns(params.id ?? ''));
