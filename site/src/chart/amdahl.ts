/** The speed-up on `cores` cores of a job of which the share `serial` cannot be divided. */
export function amdahl(serial: number, cores: number): number {
  return 1 / (serial + (1 - serial) / cores);
}
