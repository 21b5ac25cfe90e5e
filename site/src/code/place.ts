/** A position in the source. Lines and columns count from 1. With no file, it is in the open one. */
export interface Place {
  file?: string;
  line?: number;
  column?: number;
}
