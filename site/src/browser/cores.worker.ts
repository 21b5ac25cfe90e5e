import { type Spin, spinAndWatch } from '../../../engine/machine/core-count.ts';

addEventListener('message', ({ data }: MessageEvent<Spin>) => postMessage(spinAndWatch(data)));
