// ARM's NEON intrinsics. They come from SIMDe, by way of Emscripten, in a header of 5 MB that the
// compiler fetches the first time that this one asks for it.
#pragma once

#ifndef __wasm_simd128__
#error "NEON intrinsics need SIMD, which is switched off."
#else

// Emscripten's copy leaves out the names that ARMv8 added, such as the dot products.
#define SIMDE_ARM_NEON_A32V8_ENABLE_NATIVE_ALIASES

// SIMDe would take the x86 feature macros for a real x86.
#pragma push_macro("__SSE__")
#undef __SSE__
#pragma push_macro("__SSE2__")
#undef __SSE2__
#pragma push_macro("__SSE3__")
#undef __SSE3__
#pragma push_macro("__SSSE3__")
#undef __SSSE3__
#pragma push_macro("__SSE4_1__")
#undef __SSE4_1__
#pragma push_macro("__SSE4_2__")
#undef __SSE4_2__
#pragma push_macro("__AVX__")
#undef __AVX__
#pragma push_macro("__AVX2__")
#undef __AVX2__
#pragma push_macro("__FMA__")
#undef __FMA__
#pragma push_macro("__F16C__")
#undef __F16C__
#pragma push_macro("__PCLMUL__")
#undef __PCLMUL__
#include <hotloop_neon.h>
#pragma pop_macro("__SSE__")
#pragma pop_macro("__SSE2__")
#pragma pop_macro("__SSE3__")
#pragma pop_macro("__SSSE3__")
#pragma pop_macro("__SSE4_1__")
#pragma pop_macro("__SSE4_2__")
#pragma pop_macro("__AVX__")
#pragma pop_macro("__AVX2__")
#pragma pop_macro("__FMA__")
#pragma pop_macro("__F16C__")
#pragma pop_macro("__PCLMUL__")

#include "arm/corrections.h"

#endif
