// A failing case in words that a learner can act on.
import type { Frame } from '../harness/frames.ts';
import { decodeText, type Field, firstDifference, readFields, viewOf } from './fields.ts';
import type { CaseDetail } from './grade.ts';

const READERS: Record<string, (view: DataView, at: number) => number | bigint> = {
  i8: (view, at) => view.getInt8(at),
  u8: (view, at) => view.getUint8(at),
  i16: (view, at) => view.getInt16(at, true),
  u16: (view, at) => view.getUint16(at, true),
  i32: (view, at) => view.getInt32(at, true),
  u32: (view, at) => view.getUint32(at, true),
  i64: (view, at) => view.getBigInt64(at, true),
  u64: (view, at) => view.getBigUint64(at, true),
  f32: (view, at) => Number(view.getFloat32(at, true).toPrecision(9)),
  f64: (view, at) => view.getFloat64(at, true),
};

const SHOWN = { numbers: 24, structs: 6, text: 160 };

function showElement({ layout, elementBytes, data }: Field, index: number): string {
  const bytes = data.subarray(index * elementBytes, (index + 1) * elementBytes);
  let at = 0;
  const members = layout.split(' ').map((member) => {
    const [type = '', name] = member.split(':').reverse();
    const size = Number(type.slice(1)) / 8;
    at = Math.ceil(at / size) * size + size;
    if (!Object.hasOwn(READERS, type) || at > bytes.length) return undefined;
    return `${name ? `${name}: ` : ''}${READERS[type]?.(viewOf(bytes), at - size)}`;
  });
  if (members.includes(undefined)) {
    return `0x${Array.from(bytes.subarray(0, 32), (b) => b.toString(16).padStart(2, '0')).join('')}`;
  }
  return layout.includes(':') ? `{${members.join(', ')}}` : members.join();
}

/** Shows all of a short field, or the part of a long one around the element `near`. */
export function showField(field: Field, near = 0): string {
  const { layout, isScalar, count, data } = field;
  if (isScalar && count === 1) return showElement(field, 0);
  const isText = layout === 'text';
  const most = isText ? SHOWN.text : Object.hasOwn(READERS, layout) ? SHOWN.numbers : SHOWN.structs;
  const from = near < most ? 0 : Math.min(near - Math.floor(most / 4), count);
  const to = Math.min(from + most, count);
  const elements = Array.from({ length: isText ? 0 : to - from }, (_, i) =>
    showElement(field, from + i),
  );
  const [before, after] = [from > 0 ? '… ' : '', to < count ? ' …' : ''];
  const shown = isText
    ? `${before}${JSON.stringify(decodeText(data.subarray(from, to)))}${after}`
    : `[${before}${elements.join(', ')}${after}]`;
  const whole = `${count.toLocaleString('en')} ${isText ? 'bytes' : 'elements'}`;
  const start = from > 0 ? `, from index ${from.toLocaleString('en')}` : '';
  return before || after ? `${shown} (${whole}${start})` : shown;
}

export function showInput(input: Frame): CaseDetail['input'] {
  return readFields(input)
    .slice(0, 20)
    .map((field) => ({ name: field.name, value: showField(field) }));
}

/** `expected` comes from the trusted examiner, so its layout is used for both sides. */
export function showDifference(
  expected: Field,
  output: Frame,
): { message: string } & Pick<CaseDetail, 'expected' | 'actual'> {
  const { name, elementBytes, isScalar, layout } = expected;
  const data = readFields(output).find((field) => field.name === name)?.data ?? new Uint8Array();
  const actual = { ...expected, data, count: Math.floor(data.length / elementBytes) };
  const index = Math.floor((firstDifference(expected.data, data) ?? 0) / elementBytes);

  let message: string;
  if (!isScalar && index >= Math.min(expected.count, actual.count)) {
    const unit = layout === 'text' ? 'bytes' : 'elements';
    message = `${name} should have ${expected.count} ${unit}, and has ${actual.count}.`;
  } else if (layout === 'text') {
    message = `${name} differs at byte ${index}.`;
  } else {
    const [wanted, got] = [expected, actual].map((field) => showElement(field, index));
    message = `${isScalar ? name : `${name}[${index}]`} should be ${wanted}, and is ${got}.`;
  }
  return { message, expected: showField(expected, index), actual: showField(actual, index) };
}
