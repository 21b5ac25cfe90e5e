// Tells a browser that cannot run C++ so, by testing for the newest features that the site uses.
// It is inlined in every page's head, and uses no syntax newer than ES2015. unsupported.ts reads
// its verdict.
(() => {
  const SCRIPT_FEATURES = [
    Promise.withResolvers,
    Map.groupBy,
    Array.prototype.toSorted,
    window.CompressionStream,
  ];
  /** A few instructions from each extension of WebAssembly that every program needs. */
  const INSTRUCTIONS = [
    // i32.const 0, i8x16.splat, drop
    [0x41, 0, 0xfd, 0x0f, 0x1a],
    // try, catch_all, end
    [0x06, 0x40, 0x19, 0x0b],
    // atomic.fence
    [0xfe, 0x03, 0],
  ];

  /**
   * Whether the browser accepts a module whose one function has this code.
   * @param {number[]} code
   */
  function accepts(code) {
    const header = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
    const declarations = [1, 4, 1, 0x60, 0, 0, 3, 2, 1, 0];
    const body = [10, code.length + 4, 1, code.length + 2, 0].concat(code, 0x0b);
    return WebAssembly.validate(new Uint8Array(header.concat(declarations, body)));
  }

  function findProblem() {
    if (!SCRIPT_FEATURES.every(Boolean)) {
      return 'This browser is too old to run the labs. They need Safari or iOS 17.4, Chrome or Edge 119, Firefox 121, or anything later.';
    }
    if (!window.WebAssembly) {
      return 'WebAssembly is turned off in this browser, so it cannot run the labs. Lockdown Mode and some security settings do that, and can make an exception for this site.';
    }
    if (!INSTRUCTIONS.every(accepts)) {
      return 'This browser’s WebAssembly lacks SIMD, exceptions or threads, so it cannot run the labs. Try another browser or device, or turn off any setting that disables the JIT.';
    }
    return '';
  }

  const problem = findProblem();
  if (!problem) return;
  document.documentElement.setAttribute('data-unsupported', problem);
  document.addEventListener('DOMContentLoaded', () => {
    const bars = Array.from(document.querySelectorAll('.workbench-bar'));
    for (const place of bars.length > 0 ? bars : Array.from(document.querySelectorAll('h1'))) {
      const notice = document.createElement('p');
      notice.className = 'browser-notice';
      notice.textContent = `${problem} You can still read the lessons.`;
      place.insertAdjacentElement('afterend', notice);
    }
  });
})();
