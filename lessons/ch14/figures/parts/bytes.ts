export interface Field {
  label: string;
  kind: 'text' | 'pointer' | 'tag' | 'plain';
  bytes: number;
}

export const field = (label: string, kind: Field['kind'] = 'plain', bytes = 1): Field => ({
  label,
  kind,
  bytes,
});

/** A byte for each character and one for the closing zero, then unused ones up to `room`. */
export function textFields(text: string, room = text.length + 1): Field[] {
  const used = [...text, '0'].map((letter) => field(letter, 'text'));
  return [...used, ...Array.from({ length: room - used.length }, () => field(''))];
}
