// Fences, cache hints, and questions about the processor.
#pragma once

// GCC calls this type `_mm_hint`. Clang has no such name, so portable code defines it for Clang.
enum {
  _MM_HINT_NTA = 0,
  _MM_HINT_T2 = 1,
  _MM_HINT_T1 = 2,
  _MM_HINT_T0 = 3,
  _MM_HINT_ET1 = 6,
  _MM_HINT_ET0 = 7,
};

// The fields of the MXCSR register. A program can read it, and it never changes.
#define _MM_EXCEPT_INVALID 0x0001
#define _MM_EXCEPT_DENORM 0x0002
#define _MM_EXCEPT_DIV_ZERO 0x0004
#define _MM_EXCEPT_OVERFLOW 0x0008
#define _MM_EXCEPT_UNDERFLOW 0x0010
#define _MM_EXCEPT_INEXACT 0x0020
#define _MM_EXCEPT_MASK 0x003f
#define _MM_DENORMALS_ZERO_OFF 0x0000
#define _MM_DENORMALS_ZERO_ON 0x0040
#define _MM_DENORMALS_ZERO_MASK 0x0040
#define _MM_MASK_INVALID 0x0080
#define _MM_MASK_DENORM 0x0100
#define _MM_MASK_DIV_ZERO 0x0200
#define _MM_MASK_OVERFLOW 0x0400
#define _MM_MASK_UNDERFLOW 0x0800
#define _MM_MASK_INEXACT 0x1000
#define _MM_MASK_MASK 0x1f80
#define _MM_ROUND_NEAREST 0x0000
#define _MM_ROUND_DOWN 0x2000
#define _MM_ROUND_UP 0x4000
#define _MM_ROUND_TOWARD_ZERO 0x6000
#define _MM_ROUND_MASK 0x6000
#define _MM_FLUSH_ZERO_OFF 0x0000
#define _MM_FLUSH_ZERO_ON 0x8000
#define _MM_FLUSH_ZERO_MASK 0x8000
#define _MM_GET_EXCEPTION_STATE() (_mm_getcsr() & _MM_EXCEPT_MASK)
#define _MM_GET_DENORMALS_ZERO_MODE() (_mm_getcsr() & _MM_DENORMALS_ZERO_MASK)
#define _MM_GET_EXCEPTION_MASK() (_mm_getcsr() & _MM_MASK_MASK)
#define _MM_GET_ROUNDING_MODE() (_mm_getcsr() & _MM_ROUND_MASK)
#define _MM_GET_FLUSH_ZERO_MODE() (_mm_getcsr() & _MM_FLUSH_ZERO_MASK)

// Code that chooses its version at run time takes the one that these headers can build.
#define __builtin_cpu_init() ((void)0)
#define __builtin_cpu_supports(feature) ::hotloop::x86::supports(" " feature " ")

namespace hotloop::x86 {

inline bool supports(const char* spaced_name) {
  const char* features =
      " popcnt lzcnt bmi bmi2 "
#ifdef __wasm_simd128__
      "sse sse2 sse3 ssse3 sse4.1 sse4.2 avx avx2 fma f16c pclmul "
#endif
      ;
  return __builtin_strstr(features, spaced_name) != nullptr;
}

namespace intrinsics {

X86_INLINE unsigned _mm_getcsr() {
  return _MM_MASK_MASK;
}

X86_INLINE void _mm_mfence() {
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
}
X86_INLINE void _mm_sfence() {
  _mm_mfence();
}
X86_INLINE void _mm_lfence() {
  _mm_mfence();
}

// As with GCC, a loop that pauses reads memory again each time round.
X86_INLINE void _mm_pause() {
  asm volatile("" : : : "memory");
}
X86_INLINE void __pause() {
  _mm_pause();
}

// These affect only speed, and WebAssembly has no instruction for them.
X86_INLINE void _mm_prefetch(const void*, int) {}
X86_INLINE void _mm_clflush(const void*) {}
X86_INLINE void _mm256_zeroupper() {}
X86_INLINE void _mm256_zeroall() {}
X86_INLINE void _mm_empty() {}

}  // namespace intrinsics
}  // namespace hotloop::x86
