import type { PointStyle } from 'chart.js';
import { cssVariable } from '../dom.ts';

const COLOURS = 6;

/** There are fewer shapes than colours, so the two together tell many more series apart. */
const SHAPES = [
  { name: 'circle', glyph: '●' },
  { name: 'rect', glyph: '■' },
  { name: 'triangle', glyph: '▲' },
  { name: 'rectRot', glyph: '◆' },
] as const;

export function colourOf(style: number): string {
  return cssVariable(`--series-${style % COLOURS}`);
}

export function shapeOf(style: number): { name: PointStyle; glyph: string } {
  return SHAPES[style % SHAPES.length] ?? SHAPES[0];
}
