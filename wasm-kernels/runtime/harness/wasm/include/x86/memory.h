// Intrinsics that make a vector from values, load it, store it or gather it.
#pragma once

#include "vectors.h"

namespace hotloop::x86 {

template <class Value>
X86_INLINE Value read(const void* from) {
  Value value;
  __builtin_memcpy(&value, from, sizeof value);
  return value;
}

template <class Value>
X86_INLINE void write(void* to, Value value) {
  __builtin_memcpy(to, &value, sizeof value);
}

// A lane whose mask is clear touches no memory, so it may lie past the end of an array.
template <class Lanes>
X86_INLINE Lanes load_masked(const void* from, Lanes mask) {
  Lanes lanes = {};
  X86_UNROLL for (unsigned i = 0; i < __builtin_vectorelements(Lanes); ++i) {
    if (mask[i] < 0)
      lanes[i] = read<decltype(+mask[0])>((const char*)from + i * sizeof(mask[0]));
  }
  return lanes;
}

template <class Lanes>
X86_INLINE void store_masked(void* to, Lanes mask, Lanes lanes) {
  X86_UNROLL for (unsigned i = 0; i < __builtin_vectorelements(Lanes); ++i) {
    if (mask[i] < 0)
      write((char*)to + i * sizeof(mask[0]), lanes[i]);
  }
}

// Lanes for which there is no index are zero.
template <class Lanes, class Indices>
X86_INLINE Lanes gather(Lanes fallback, const void* base, Indices indices, Lanes mask, int scale) {
  Lanes lanes = {};
  X86_UNROLL for (unsigned i = 0; i < __builtin_vectorelements(Lanes); ++i) {
    if (i >= __builtin_vectorelements(Indices))
      continue;
    const auto address = (unsigned long)base + (unsigned long)indices[i] * scale;
    lanes[i] = mask[i] < 0 ? read<decltype(+mask[0])>((const void*)address) : fallback[i];
  }
  return lanes;
}

namespace intrinsics {

// Defines the intrinsics that take every lane: `set` from the last to the first, and `setr` from
// the first to the last.
#define X86_SET(set, setr, set1, Vector, Lanes, Lane, count) \
  X86_INLINE Vector setr(X86_LIST##count(Lane, e)) {         \
    return (Vector)Lanes{X86_LIST##count(, e)};              \
  }                                                          \
  X86_INLINE Vector set(X86_LIST##count(Lane, e)) {          \
    return (Vector)Lanes{X86_REVERSED##count(e)};            \
  }                                                          \
  X86_INLINE Vector set1(Lane e) {                           \
    return (Vector)(e - Lanes{});                            \
  }

#define X86_LIST2(Type, e) Type e##0, Type e##1
#define X86_LIST4(Type, e) X86_LIST2(Type, e##0), X86_LIST2(Type, e##1)
#define X86_LIST8(Type, e) X86_LIST4(Type, e##0), X86_LIST4(Type, e##1)
#define X86_LIST16(Type, e) X86_LIST8(Type, e##0), X86_LIST8(Type, e##1)
#define X86_LIST32(Type, e) X86_LIST16(Type, e##0), X86_LIST16(Type, e##1)
#define X86_REVERSED2(e) e##1, e##0
#define X86_REVERSED4(e) X86_REVERSED2(e##1), X86_REVERSED2(e##0)
#define X86_REVERSED8(e) X86_REVERSED4(e##1), X86_REVERSED4(e##0)
#define X86_REVERSED16(e) X86_REVERSED8(e##1), X86_REVERSED8(e##0)
#define X86_REVERSED32(e) X86_REVERSED16(e##1), X86_REVERSED16(e##0)

X86_SET(_mm_set_epi8, _mm_setr_epi8, _mm_set1_epi8, __m128i, __v16qi, char, 16)
X86_SET(_mm_set_epi16, _mm_setr_epi16, _mm_set1_epi16, __m128i, __v8hi, short, 8)
X86_SET(_mm_set_epi32, _mm_setr_epi32, _mm_set1_epi32, __m128i, __v4si, int, 4)
X86_SET(_mm_set_epi64x, _mm_setr_epi64x, _mm_set1_epi64x, __m128i, __v2di, long long, 2)
X86_SET(_mm_set_ps, _mm_setr_ps, _mm_set1_ps, __m128, __v4sf, float, 4)
X86_SET(_mm_set_pd, _mm_setr_pd, _mm_set1_pd, __m128d, __v2df, double, 2)
X86_SET(_mm256_set_epi8, _mm256_setr_epi8, _mm256_set1_epi8, __m256i, __v32qi, char, 32)
X86_SET(_mm256_set_epi16, _mm256_setr_epi16, _mm256_set1_epi16, __m256i, __v16hi, short, 16)
X86_SET(_mm256_set_epi32, _mm256_setr_epi32, _mm256_set1_epi32, __m256i, __v8si, int, 8)
X86_SET(_mm256_set_epi64x, _mm256_setr_epi64x, _mm256_set1_epi64x, __m256i, __v4di, long long, 4)
X86_SET(_mm256_set_ps, _mm256_setr_ps, _mm256_set1_ps, __m256, __v8sf, float, 8)
X86_SET(_mm256_set_pd, _mm256_setr_pd, _mm256_set1_pd, __m256d, __v4df, double, 4)

X86_INLINE __m128 _mm_set_ss(float a) {
  return __m128{a};
}
X86_INLINE __m128d _mm_set_sd(double a) {
  return __m128d{a};
}
X86_INLINE __m128 _mm_set_ps1(float a) {
  return _mm_set1_ps(a);
}
X86_INLINE __m128d _mm_set_pd1(double a) {
  return _mm_set1_pd(a);
}
X86_INLINE __m128i _mm_set_epi64(__m64 b, __m64 a) {
  return __m128i{a[0], b[0]};
}
X86_INLINE __m128i _mm_setr_epi64(__m64 a, __m64 b) {
  return __m128i{a[0], b[0]};
}
X86_INLINE __m128i _mm_set1_epi64(__m64 a) {
  return __m128i{a[0], a[0]};
}

#define X86_ZERO(zero, undefined, Vector) \
  X86_INLINE Vector zero() {              \
    return Vector{};                      \
  }                                       \
  X86_INLINE Vector undefined() {         \
    return Vector{};                      \
  }

// WebAssembly has no store that bypasses the cache, so a streaming store is an ordinary one.
#define X86_LOAD_STORE(load, loadu, store, storeu, stream, Vector, Aligned, Unaligned) \
  X86_INLINE Vector load(const Aligned* from) {                                        \
    return *(const Vector*)from;                                                       \
  }                                                                                    \
  X86_INLINE Vector loadu(const Unaligned* from) {                                     \
    return read<Vector>(from);                                                         \
  }                                                                                    \
  X86_INLINE void store(Aligned* to, Vector a) {                                       \
    *(Vector*)to = a;                                                                  \
  }                                                                                    \
  X86_INLINE void storeu(Unaligned* to, Vector a) {                                    \
    write(to, a);                                                                      \
  }                                                                                    \
  X86_INLINE void stream(void* to, Vector a) {                                         \
    *(Vector*)to = a;                                                                  \
  }

#define X86_TWO_HALVES(set, setr, load, store, Vector, Unaligned)            \
  X86_INLINE X86_WIDE(Vector) set(Vector b, Vector a) {                      \
    return join(a, b);                                                       \
  }                                                                          \
  X86_INLINE X86_WIDE(Vector) setr(Vector a, Vector b) {                     \
    return join(a, b);                                                       \
  }                                                                          \
  X86_INLINE X86_WIDE(Vector) load(const Unaligned* b, const Unaligned* a) { \
    return join(read<Vector>(a), read<Vector>(b));                           \
  }                                                                          \
  X86_INLINE void store(Unaligned* b, Unaligned* a, X86_WIDE(Vector) both) { \
    write(a, low(both));                                                     \
    write(b, high(both));                                                    \
  }

#define X86_MASKED(load, store, Vector, Mask, Lanes, Lane) \
  X86_INLINE Vector load(const Lane* from, Mask mask) {    \
    return (Vector)load_masked(from, (Lanes)mask);         \
  }                                                        \
  X86_INLINE void store(Lane* to, Mask mask, Vector a) {   \
    store_masked(to, (Lanes)mask, (Lanes)a);               \
  }

#define X86_GATHER(name, masked, Vector, Lanes, Index, Indices)                           \
  X86_INLINE Vector masked(Vector fallback, const void* base, Index indices, Vector mask, \
                           int scale) {                                                   \
    return (Vector)gather((Lanes)fallback, base, (Indices)indices, (Lanes)mask, scale);   \
  }                                                                                       \
  X86_INLINE Vector name(const void* base, Index indices, int scale) {                    \
    return masked(Vector{}, base, indices, (Vector)~Lanes{}, scale);                      \
  }

X86_ZERO(_mm_setzero_ps, _mm_undefined_ps, __m128)
X86_LOAD_STORE(_mm_load_ps, _mm_loadu_ps, _mm_store_ps, _mm_storeu_ps, _mm_stream_ps, __m128, float,
               float)
X86_ZERO(_mm_setzero_pd, _mm_undefined_pd, __m128d)
X86_LOAD_STORE(_mm_load_pd, _mm_loadu_pd, _mm_store_pd, _mm_storeu_pd, _mm_stream_pd, __m128d,
               double, double)
X86_ZERO(_mm_setzero_si128, _mm_undefined_si128, __m128i)
X86_LOAD_STORE(_mm_load_si128, _mm_loadu_si128, _mm_store_si128, _mm_storeu_si128, _mm_stream_si128,
               __m128i, __m128i, __m128i_u)
X86_ZERO(_mm256_setzero_ps, _mm256_undefined_ps, __m256)
X86_LOAD_STORE(_mm256_load_ps, _mm256_loadu_ps, _mm256_store_ps, _mm256_storeu_ps, _mm256_stream_ps,
               __m256, float, float)
X86_ZERO(_mm256_setzero_pd, _mm256_undefined_pd, __m256d)
X86_LOAD_STORE(_mm256_load_pd, _mm256_loadu_pd, _mm256_store_pd, _mm256_storeu_pd, _mm256_stream_pd,
               __m256d, double, double)
X86_ZERO(_mm256_setzero_si256, _mm256_undefined_si256, __m256i)
X86_LOAD_STORE(_mm256_load_si256, _mm256_loadu_si256, _mm256_store_si256, _mm256_storeu_si256,
               _mm256_stream_si256, __m256i, __m256i, __m256i_u)

X86_TWO_HALVES(_mm256_set_m128, _mm256_setr_m128, _mm256_loadu2_m128, _mm256_storeu2_m128, __m128,
               float)
X86_TWO_HALVES(_mm256_set_m128d, _mm256_setr_m128d, _mm256_loadu2_m128d, _mm256_storeu2_m128d,
               __m128d, double)
X86_TWO_HALVES(_mm256_set_m128i, _mm256_setr_m128i, _mm256_loadu2_m128i, _mm256_storeu2_m128i,
               __m128i, __m128i_u)

X86_MASKED(_mm_maskload_ps, _mm_maskstore_ps, __m128, __m128i, __v4si, float)
X86_MASKED(_mm_maskload_pd, _mm_maskstore_pd, __m128d, __m128i, __v2di, double)
X86_MASKED(_mm_maskload_epi32, _mm_maskstore_epi32, __m128i, __m128i, __v4si, int)
X86_MASKED(_mm_maskload_epi64, _mm_maskstore_epi64, __m128i, __m128i, __v2di, long long)
X86_MASKED(_mm256_maskload_ps, _mm256_maskstore_ps, __m256, __m256i, __v8si, float)
X86_MASKED(_mm256_maskload_pd, _mm256_maskstore_pd, __m256d, __m256i, __v4di, double)
X86_MASKED(_mm256_maskload_epi32, _mm256_maskstore_epi32, __m256i, __m256i, __v8si, int)
X86_MASKED(_mm256_maskload_epi64, _mm256_maskstore_epi64, __m256i, __m256i, __v4di, long long)

X86_GATHER(_mm_i32gather_ps, _mm_mask_i32gather_ps, __m128, __v4si, __m128i, __v4si)
X86_GATHER(_mm_i32gather_pd, _mm_mask_i32gather_pd, __m128d, __v2di, __m128i, __v4si)
X86_GATHER(_mm_i32gather_epi32, _mm_mask_i32gather_epi32, __m128i, __v4si, __m128i, __v4si)
X86_GATHER(_mm_i32gather_epi64, _mm_mask_i32gather_epi64, __m128i, __v2di, __m128i, __v4si)
X86_GATHER(_mm_i64gather_ps, _mm_mask_i64gather_ps, __m128, __v4si, __m128i, __v2di)
X86_GATHER(_mm_i64gather_pd, _mm_mask_i64gather_pd, __m128d, __v2di, __m128i, __v2di)
X86_GATHER(_mm_i64gather_epi32, _mm_mask_i64gather_epi32, __m128i, __v4si, __m128i, __v2di)
X86_GATHER(_mm_i64gather_epi64, _mm_mask_i64gather_epi64, __m128i, __v2di, __m128i, __v2di)
X86_GATHER(_mm256_i32gather_ps, _mm256_mask_i32gather_ps, __m256, __v8si, __m256i, __v8si)
X86_GATHER(_mm256_i32gather_pd, _mm256_mask_i32gather_pd, __m256d, __v4di, __m128i, __v4si)
X86_GATHER(_mm256_i32gather_epi32, _mm256_mask_i32gather_epi32, __m256i, __v8si, __m256i, __v8si)
X86_GATHER(_mm256_i32gather_epi64, _mm256_mask_i32gather_epi64, __m256i, __v4di, __m128i, __v4si)
X86_GATHER(_mm256_i64gather_ps, _mm256_mask_i64gather_ps, __m128, __v4si, __m256i, __v4di)
X86_GATHER(_mm256_i64gather_pd, _mm256_mask_i64gather_pd, __m256d, __v4di, __m256i, __v4di)
X86_GATHER(_mm256_i64gather_epi32, _mm256_mask_i64gather_epi32, __m128i, __v4si, __m256i, __v4di)
X86_GATHER(_mm256_i64gather_epi64, _mm256_mask_i64gather_epi64, __m256i, __v4di, __m256i, __v4di)

#define X86_LOAD(name, Vector, Pointee, ...)    \
  X86_INLINE Vector name(const Pointee* from) { \
    return (Vector)(__VA_ARGS__);               \
  }
#define X86_STORE(name, Vector, Pointee, ...)   \
  X86_INLINE void name(Pointee* to, Vector a) { \
    write(to, __VA_ARGS__);                     \
  }

// clang-format off
X86_LOAD(_mm_lddqu_si128, __m128i, __m128i_u, _mm_loadu_si128(from))
X86_LOAD(_mm_stream_load_si128, __m128i, void, *(const __m128i*)from)
X86_LOAD(_mm256_lddqu_si256, __m256i, __m256i_u, _mm256_loadu_si256(from))
X86_LOAD(_mm256_stream_load_si256, __m256i, void, *(const __m256i*)from)
X86_LOAD(_mm_loadu_si16, __m128i, void, i16x8{read<short>(from)})
X86_LOAD(_mm_loadu_si32, __m128i, void, i32x4{read<int>(from)})
X86_LOAD(_mm_loadu_si64, __m128i, void, i64x2{read<long long>(from)})
X86_LOAD(_mm_loadl_epi64, __m128i, __m128i_u, _mm_loadu_si64(from))
X86_LOAD(_mm_load_ss, __m128, float, _mm_set_ss(read<float>(from)))
X86_LOAD(_mm_load_sd, __m128d, double, _mm_set_sd(read<double>(from)))
X86_LOAD(_mm_load1_ps, __m128, float, _mm_set1_ps(read<float>(from)))
X86_LOAD(_mm_load_ps1, __m128, float, _mm_set1_ps(read<float>(from)))
X86_LOAD(_mm_broadcast_ss, __m128, float, _mm_set1_ps(read<float>(from)))
X86_LOAD(_mm_load1_pd, __m128d, double, _mm_set1_pd(read<double>(from)))
X86_LOAD(_mm_load_pd1, __m128d, double, _mm_set1_pd(read<double>(from)))
X86_LOAD(_mm_loaddup_pd, __m128d, double, _mm_set1_pd(read<double>(from)))
X86_LOAD(_mm_loadr_ps, __m128, float, _mm_set_ps(from[0], from[1], from[2], from[3]))
X86_LOAD(_mm_loadr_pd, __m128d, double, _mm_set_pd(from[0], from[1]))
X86_LOAD(_mm256_broadcast_ss, __m256, float, _mm256_set1_ps(read<float>(from)))
X86_LOAD(_mm256_broadcast_sd, __m256d, double, _mm256_set1_pd(read<double>(from)))
X86_LOAD(_mm256_broadcast_ps, __m256, __m128, join(read<__m128>(from), read<__m128>(from)))
X86_LOAD(_mm256_broadcast_pd, __m256d, __m128d, join(read<__m128d>(from), read<__m128d>(from)))

X86_STORE(_mm_storeu_si16, __m128i, void, ((i16x8)a)[0])
X86_STORE(_mm_storeu_si32, __m128i, void, ((i32x4)a)[0])
X86_STORE(_mm_storeu_si64, __m128i, void, ((i64x2)a)[0])
X86_STORE(_mm_storel_epi64, __m128i, __m128i_u, a[0])
X86_STORE(_mm_store_ss, __m128, float, a[0])
X86_STORE(_mm_store_sd, __m128d, double, a[0])
X86_STORE(_mm_storel_pd, __m128d, double, a[0])
X86_STORE(_mm_storeh_pd, __m128d, double, a[1])
X86_STORE(_mm_storel_pi, __m128, __m64, ((i64x2)a)[0])
X86_STORE(_mm_storeh_pi, __m128, __m64, ((i64x2)a)[1])
X86_STORE(_mm_store1_ps, __m128, float, _mm_set1_ps(a[0]))
X86_STORE(_mm_store_ps1, __m128, float, _mm_set1_ps(a[0]))
X86_STORE(_mm_store1_pd, __m128d, double, _mm_set1_pd(a[0]))
X86_STORE(_mm_store_pd1, __m128d, double, _mm_set1_pd(a[0]))
X86_STORE(_mm_storer_ps, __m128, float, _mm_set_ps(a[0], a[1], a[2], a[3]))
X86_STORE(_mm_storer_pd, __m128d, double, _mm_set_pd(a[0], a[1]))
X86_STORE(_mm_stream_si32, int, void, a)
X86_STORE(_mm_stream_si64, long long, void, a)
// clang-format on

X86_INLINE __m128d _mm_loadl_pd(__m128d a, const double* from) {
  return __m128d{read<double>(from), a[1]};
}
X86_INLINE __m128d _mm_loadh_pd(__m128d a, const double* from) {
  return __m128d{a[0], read<double>(from)};
}
X86_INLINE __m128 _mm_loadl_pi(__m128 a, const __m64* from) {
  return (__m128)_mm_loadl_pd((__m128d)a, (const double*)from);
}
X86_INLINE __m128 _mm_loadh_pi(__m128 a, const __m64* from) {
  return (__m128)_mm_loadh_pd((__m128d)a, (const double*)from);
}
X86_INLINE void _mm_maskmoveu_si128(__m128i a, __m128i mask, char* to) {
  store_masked(to, (i8x16)mask, (i8x16)a);
}

}  // namespace intrinsics
}  // namespace hotloop::x86
