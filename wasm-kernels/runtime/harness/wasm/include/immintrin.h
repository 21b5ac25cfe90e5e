// The x86 intrinsics up to AVX2, with FMA, F16C, CLMUL and the bit-counting ones, for WebAssembly.
// They have the types that GCC and Clang give them, and return what the processor returns. A
// 256-bit operation is done as two 128-bit ones.
//
// Every intrinsic's name is spelled out in x86/, where the compiler's messages look it up.
#pragma once

#include <mm_malloc.h>

#define X86_INLINE inline __attribute__((__always_inline__, __nodebug__))

extern "C++" {
#include "x86/bits.h"
#include "x86/system.h"

#ifdef __wasm_simd128__
#include "x86/conversions.h"
#include "x86/floats.h"
#include "x86/fma.h"
#include "x86/integers.h"
#include "x86/memory.h"
#include "x86/shuffles.h"
#include "x86/strings.h"
#endif
}

// Only the intrinsics become global. Their helpers stay in hotloop::x86.
using namespace hotloop::x86::intrinsics;
