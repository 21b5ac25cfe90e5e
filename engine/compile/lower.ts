// Programs are compiled for wasm64, so that `long`, `size_t` and pointers have 64 bits, as they do
// natively. Safari cannot run a 64-bit memory, and other engines check its bounds more slowly. So
// Binaryen rewrites each linked module for an ordinary memory, which is indexed by the low half of
// a pointer. No memory is larger than 2 GiB, so the high half of a valid pointer is always zero.
import type binaryen from 'binaryen';

export type Binaryen = typeof binaryen;

/** The proposals that our Clang may use. Binaryen would write a newer encoding if it had them all. */
const FEATURES = [
  ...(['Atomics', 'BulkMemory', 'BulkMemoryOpt', 'CallIndirectOverlong'] as const),
  ...(['ExceptionHandling', 'ExtendedConst', 'Memory64', 'Multivalue', 'MutableGlobals'] as const),
  ...(['NontrappingFPToInt', 'ReferenceTypes', 'RelaxedSIMD', 'SignExt', 'SIMD128'] as const),
  'TailCall' as const,
];

export function lowerModule(library: Binaryen, linked: Uint8Array): Uint8Array<ArrayBuffer> {
  const features = FEATURES.reduce((all, name) => all | library.Features[name], 0);
  // The package's types give this signature to a name that its script does not have.
  const read: Binaryen['readBinaryWithFeatures'] = library.readBinary;
  const module = read(linked, features);
  try {
    module.runPasses(['memory64-lowering', 'table64-lowering']);
    return module.emitBinary() as Uint8Array<ArrayBuffer>;
  } finally {
    module.dispose();
  }
}
