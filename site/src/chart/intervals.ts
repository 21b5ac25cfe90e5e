import type { ChartType, Plugin } from 'chart.js';
import { cssVariable } from '../dom.ts';
import type { Mark } from './model.ts';

interface IntervalOptions {
  /** For each dataset, whether to draw its intervals. */
  measured: boolean[];
}

declare module 'chart.js' {
  interface PluginOptionsByType<TType extends ChartType> {
    intervals?: IntervalOptions;
  }
}

const CAP_PX = 4;

/** Draws each mark's interval as a whisker, along whichever axis holds the values. */
export const intervalsPlugin: Plugin<'line' | 'bar', IntervalOptions> = {
  id: 'intervals',
  afterDatasetDraw(chart, { index, meta }, { measured }) {
    const { vScale: scale } = meta;
    const dataset = chart.data.datasets[index];
    if (!measured[index] || !scale || !dataset) return;
    const { ctx } = chart;
    const sideways = scale.isHorizontal();
    const at = (along: number, across: number): [number, number] =>
      sideways ? [along, across] : [across, along];

    ctx.save();
    ctx.strokeStyle = sideways ? cssVariable('--sl-color-white') : String(dataset.borderColor);
    ctx.lineWidth = 1.25;
    ctx.beginPath();
    for (const [i, drawn] of meta.data.entries()) {
      const { low, high } = dataset.data[i] as Mark;
      if (low === undefined || high === undefined || low === high) continue;
      const across = sideways ? drawn.y : drawn.x;
      const pixel = (value: number): number => scale.getPixelForValue(Math.min(value, scale.max));
      ctx.moveTo(...at(pixel(low), across));
      ctx.lineTo(...at(pixel(high), across));
      // An interval that runs off the chart has no cap at that end.
      for (const end of [low, high].filter((value) => value <= scale.max)) {
        ctx.moveTo(...at(pixel(end), across - CAP_PX));
        ctx.lineTo(...at(pixel(end), across + CAP_PX));
      }
    }
    ctx.stroke();
    ctx.restore();
  },
};
