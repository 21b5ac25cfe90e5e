/** One moment in the life of the lab's generator, asked for two readings. */
export interface Moment {
  /** The call stack, from the outermost call to the one that is running. */
  stack: string[];
  /** What the coroutine frame holds, while it exists. */
  frame?: { state: string; i: string; value: string };
  says: string;
}

const caller = (total: number): string => `add_up: total = ${total}`;

export const MOMENTS: Moment[] = [
  { stack: [caller(0)], says: 'add_up is about to call lazy(sensor, 2). There is no frame yet.' },
  {
    stack: [caller(0)],
    frame: { state: 'paused at the start', i: 'not yet', value: '0' },
    says: 'The call allocates a frame, copies the arguments into it and returns a Generator. None of the body has run.',
  },
  {
    stack: [caller(0), 'lazy', 'Sensor::read'],
    frame: { state: 'running', i: '0', value: '0' },
    says: 'begin() resumes the coroutine. It runs on the caller’s stack, and so does the ordinary function that it calls.',
  },
  {
    stack: [caller(60)],
    frame: { state: 'paused at co_yield', i: '0', value: '60' },
    says: 'co_yield stores the reading, notes where it has got to, and returns. add_up reads the value from the frame.',
  },
  {
    stack: [caller(60), 'lazy', 'Sensor::read'],
    frame: { state: 'running', i: '1', value: '60' },
    says: 'The loop’s ++ resumes it just after the co_yield. It finds i as it left it, because i was never on the stack.',
  },
  {
    stack: [caller(154)],
    frame: { state: 'paused at co_yield', i: '1', value: '94' },
    says: 'A second reading takes the place of the first. The frame is the same size however many there are.',
  },
  {
    stack: [caller(154)],
    frame: { state: 'paused at the end', i: 'gone', value: '94' },
    says: 'Resumed again, the body finishes and pauses one last time. The frame is still there, so the loop can ask done().',
  },
  {
    stack: [caller(154)],
    says: 'The Generator’s destructor destroys the frame. It would have done so after a break, too.',
  },
];
