// SSE4.2's string comparisons.
#pragma once

#include "vectors.h"

#define _SIDD_UBYTE_OPS 0x00
#define _SIDD_UWORD_OPS 0x01
#define _SIDD_SBYTE_OPS 0x02
#define _SIDD_SWORD_OPS 0x03
#define _SIDD_CMP_EQUAL_ANY 0x00
#define _SIDD_CMP_RANGES 0x04
#define _SIDD_CMP_EQUAL_EACH 0x08
#define _SIDD_CMP_EQUAL_ORDERED 0x0c
#define _SIDD_POSITIVE_POLARITY 0x00
#define _SIDD_NEGATIVE_POLARITY 0x10
#define _SIDD_MASKED_POSITIVE_POLARITY 0x20
#define _SIDD_MASKED_NEGATIVE_POLARITY 0x30
#define _SIDD_LEAST_SIGNIFICANT 0x00
#define _SIDD_MOST_SIGNIFICANT 0x40
#define _SIDD_BIT_MASK 0x00
#define _SIDD_UNIT_MASK 0x40

namespace hotloop::x86 {

template <class Mask>
X86_INLINE unsigned bits_of(Mask mask) {
  return sizeof(mask[0]) == 1 ? wasm_i8x16_bitmask((v128_t)mask) : wasm_i16x8_bitmask((v128_t)mask);
}

// Bit i of the result says whether the text matches the pattern at its lane i.
template <class Lanes>
inline unsigned match(Lanes pattern, int pattern_length, Lanes text, int text_length, int mode) {
  const unsigned all = (1u << __builtin_vectorelements(Lanes)) - 1;
  const unsigned in_pattern = (1u << pattern_length) - 1, in_text = (1u << text_length) - 1;
  unsigned found = 0;
  switch (mode & 0x0c) {
    case _SIDD_CMP_EQUAL_ANY:
      for (int i = 0; i < pattern_length; ++i)
        found |= bits_of(text == pattern[i]) & in_text;
      break;
    case _SIDD_CMP_RANGES:
      for (int i = 0; i + 1 < pattern_length; i += 2)
        found |= bits_of((text >= pattern[i]) & (text <= pattern[i + 1])) & in_text;
      break;
    case _SIDD_CMP_EQUAL_EACH:
      found = (bits_of(text == pattern) & in_pattern & in_text) | ~(in_pattern | in_text);
      break;
    case _SIDD_CMP_EQUAL_ORDERED:
      // A match may run past the last lane.
      found = all;
      for (int i = 0; i < pattern_length; ++i)
        found &= ((bits_of(text == pattern[i]) & in_text) | ~all) >> i;
  }
  if (mode & _SIDD_NEGATIVE_POLARITY)
    found ^= mode & _SIDD_MASKED_POSITIVE_POLARITY ? in_text : all;
  return found & all;
}

class StringComparison {
 public:
  X86_INLINE StringComparison(__m128i a, long long a_length, __m128i b, long long b_length,
                              int mode)
      : mode_(mode),
        lanes_(mode & 1 ? 8 : 16),
        a_length_(clamped(a_length)),
        b_length_(clamped(b_length)) {
    switch (mode & 3) {
      case _SIDD_UBYTE_OPS:
        found_ = match((u8x16)a, a_length_, (u8x16)b, b_length_, mode);
        break;
      case _SIDD_UWORD_OPS:
        found_ = match((u16x8)a, a_length_, (u16x8)b, b_length_, mode);
        break;
      case _SIDD_SBYTE_OPS:
        found_ = match((i8x16)a, a_length_, (i8x16)b, b_length_, mode);
        break;
      default:
        found_ = match((i16x8)a, a_length_, (i16x8)b, b_length_, mode);
    }
  }

  // Each string ends at its first zero.
  X86_INLINE StringComparison(__m128i a, __m128i b, int mode)
      : StringComparison(a, length(a, mode), b, length(b, mode), mode) {}

  X86_INLINE int index() const {
    if (found_ == 0)
      return lanes_;
    return mode_ & _SIDD_MOST_SIGNIFICANT ? 31 - __builtin_clz(found_) : __builtin_ctz(found_);
  }
  X86_INLINE __m128i mask() const {
    if (!(mode_ & _SIDD_UNIT_MASK))
      return __m128i{found_};
    if (lanes_ == 8)
      return (__m128i)mask16(found_);
    return (__m128i)wasm_i8x16_narrow_i16x8((v128_t)mask16(found_), (v128_t)mask16(found_ >> 8));
  }
  X86_INLINE int found_any() const { return found_ != 0; }
  X86_INLINE int found_first() const { return found_ & 1; }
  X86_INLINE int pattern_ends() const { return a_length_ < lanes_; }
  X86_INLINE int text_ends() const { return b_length_ < lanes_; }
  X86_INLINE int goes_on() const { return !found_any() && !text_ends(); }

 private:
  X86_INLINE static int length(__m128i a, int mode) {
    return __builtin_ctz((mode & 1 ? bits_of((u16x8)a == 0) : bits_of((u8x16)a == 0)) | 1 << 16);
  }
  X86_INLINE int clamped(long long length) const {
    return length < -lanes_ || length > lanes_ ? lanes_ : __builtin_llabs(length);
  }

  int mode_, lanes_, a_length_, b_length_;
  unsigned found_;
};

namespace intrinsics {

#define X86_STRINGS(terminated, counted, Result, method)                                  \
  X86_INLINE Result terminated(__m128i a, __m128i b, int mode) {                          \
    return StringComparison(a, b, mode).method();                                         \
  }                                                                                       \
  X86_INLINE Result counted(__m128i a, int a_length, __m128i b, int b_length, int mode) { \
    return StringComparison(a, a_length, b, b_length, mode).method();                     \
  }

X86_STRINGS(_mm_cmpistri, _mm_cmpestri, int, index)
X86_STRINGS(_mm_cmpistrm, _mm_cmpestrm, __m128i, mask)
X86_STRINGS(_mm_cmpistra, _mm_cmpestra, int, goes_on)
X86_STRINGS(_mm_cmpistrc, _mm_cmpestrc, int, found_any)
X86_STRINGS(_mm_cmpistro, _mm_cmpestro, int, found_first)
X86_STRINGS(_mm_cmpistrs, _mm_cmpestrs, int, pattern_ends)
X86_STRINGS(_mm_cmpistrz, _mm_cmpestrz, int, text_ends)

}  // namespace intrinsics
}  // namespace hotloop::x86
