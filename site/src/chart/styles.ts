import type { PointStyle } from 'chart.js';
import { cssVariable } from '../dom.ts';

const COLOURS = 6;

/** There are fewer shapes than colours, so the two together tell many more series apart. */
const SHAPES = [
  { name: 'circle', glyph: '●', hollow: '○' },
  { name: 'rect', glyph: '■', hollow: '□' },
  { name: 'triangle', glyph: '▲', hollow: '△' },
  { name: 'rectRot', glyph: '◆', hollow: '◇' },
] as const;

export function colourOf(style: number): string {
  return cssVariable(`--series-${style % COLOURS}`);
}

export function shapeOf(style: number): { name: PointStyle; glyph: string; hollow: string } {
  return SHAPES[style % SHAPES.length] ?? SHAPES[0];
}
