import { randomInt } from 'node:crypto';

const ADJECTIVES = (
  'Aligned Atomic Branchless Cached Coherent Eager Hoisted Inlined Lazy Local Packed Padded ' +
  'Pinned Pipelined Prefetched Relaxed Sorted Striped Tiled Unrolled'
).split(' ');
const ANIMALS = (
  'Badger Cheetah Dolphin Falcon Ferret Gazelle Gecko Hare Heron Ibex Kestrel Lynx Marlin ' +
  'Marten Orca Osprey Otter Puffin Stoat Swift'
).split(' ');

const oneOf = (words: string[]): string => words[randomInt(words.length)] ?? '';

/** A pseudonym is random, so that it reveals neither a name nor a position on the roster. */
export function newPseudonym(isTaken: (name: string) => boolean): string {
  const name = `${oneOf(ADJECTIVES)} ${oneOf(ANIMALS)}`;
  for (let range = 100, tried = name; ; range *= 2) {
    if (!isTaken(tried)) return tried;
    tried = `${name} ${randomInt(2, range)}`;
  }
}
