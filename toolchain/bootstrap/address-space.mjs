/**
 * V8 reserves some gigabytes of addresses for each WebAssembly memory, however small it is. Node
 * needs one even to read TypeScript.
 * @returns {string | undefined} what to tell the user, if this process cannot have one
 */
export function addressSpaceProblem() {
  try {
    new WebAssembly.Memory({ initial: 1 });
    return undefined;
  } catch {
    return (
      'Node cannot reserve the address space that WebAssembly needs, most of which it never uses. ' +
      'Lift the limit on virtual memory with `ulimit -v unlimited`, or ask whoever set it to.'
    );
  }
}
