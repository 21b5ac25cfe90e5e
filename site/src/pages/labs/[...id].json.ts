// Each lab's source and manifest, for opening it in the playground.
import type { APIRoute, GetStaticPaths } from 'astro';
import { course } from '../../course.ts';

export const getStaticPaths: GetStaticPaths = () =>
  course.labIds().map((id) => ({ params: { id } }));

export const GET: APIRoute = ({ params }) => Response.json(course.lab(params.id ?? ''));
