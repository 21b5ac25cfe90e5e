/** Filled in at build time, by astro.config.ts. */
declare const __TOOLCHAIN__: import('../../engine/compile/toolchain.ts').Toolchain;
