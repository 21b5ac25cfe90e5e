/** A stretch of time in one lane. `a` and `b` take the first two series colours. */
export interface Span {
  kind: 'a' | 'b' | 'wait' | 'wasted' | 'idle';
  length: number;
  label?: string;
}

export interface Lane {
  name: string;
  spans: Span[];
}

export function span(kind: Span['kind'], length: number, label?: string): Span {
  return { kind, length, label };
}
