// The fused multiply-adds.
#pragma once

#include <hotloop_fma.h>

#include "floats.h"

namespace hotloop::x86::intrinsics {

#define X86_FUSED(name, wide, scalar, Vector, ...)         \
  X86_TERNARY(name, wide, Vector, Vector, __VA_ARGS__)     \
  X86_INLINE Vector scalar(Vector a, Vector b, Vector c) { \
    return with_first(a, name(a, b, c));                   \
  }

// clang-format off
X86_FUSED(_mm_fmadd_ps, _mm256_fmadd_ps, _mm_fmadd_ss, __m128, exact::fused(a, b, c))
X86_FUSED(_mm_fmsub_ps, _mm256_fmsub_ps, _mm_fmsub_ss, __m128, exact::fused(a, b, -c))
X86_FUSED(_mm_fnmadd_ps, _mm256_fnmadd_ps, _mm_fnmadd_ss, __m128, exact::fused(-a, b, c))
X86_FUSED(_mm_fnmsub_ps, _mm256_fnmsub_ps, _mm_fnmsub_ss, __m128, exact::fused(-a, b, -c))
X86_TERNARY(_mm_fmaddsub_ps, _mm256_fmaddsub_ps, __m128, f32x4,
    exact::fused(a, b, mask32(0b0101) ? -c : c))
X86_TERNARY(_mm_fmsubadd_ps, _mm256_fmsubadd_ps, __m128, f32x4,
    exact::fused(a, b, mask32(0b0101) ? c : -c))
X86_FUSED(_mm_fmadd_pd, _mm256_fmadd_pd, _mm_fmadd_sd, __m128d, exact::fused(a, b, c))
X86_FUSED(_mm_fmsub_pd, _mm256_fmsub_pd, _mm_fmsub_sd, __m128d, exact::fused(a, b, -c))
X86_FUSED(_mm_fnmadd_pd, _mm256_fnmadd_pd, _mm_fnmadd_sd, __m128d, exact::fused(-a, b, c))
X86_FUSED(_mm_fnmsub_pd, _mm256_fnmsub_pd, _mm_fnmsub_sd, __m128d, exact::fused(-a, b, -c))
X86_TERNARY(_mm_fmaddsub_pd, _mm256_fmaddsub_pd, __m128d, f64x2,
    exact::fused(a, b, mask64(0b01) ? -c : c))
X86_TERNARY(_mm_fmsubadd_pd, _mm256_fmsubadd_pd, __m128d, f64x2,
    exact::fused(a, b, mask64(0b01) ? c : -c))
// clang-format on

}  // namespace hotloop::x86::intrinsics
