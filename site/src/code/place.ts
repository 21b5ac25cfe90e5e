/** A source position, with lines and columns from 1. The file defaults to the open one. */
export interface Place {
  file?: string;
  line?: number;
  column?: number;
}
