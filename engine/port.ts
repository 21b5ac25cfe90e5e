/** The owner's end of a worker or a child process. */
export interface Port<Request> {
  post(request: Request): void;
  /** Ends the other side at once, whatever it is doing. */
  kill(): void;
  /** Suspends or resumes all of the other side's threads. Only an OS process can do this. */
  setPaused?(paused: boolean): void;
}

export interface PortListener<Event> {
  onEvent(event: Event): void;
  /** The other side could not start, or died. */
  onBroken(reason: string): void;
}

/** Starts a worker. This is all that differs between a browser and Node. */
export type Spawn<Request, Event> = (listener: PortListener<Event>) => Port<Request>;
