#include <arm_neon.h>

#include <cstdint>
#include <cstdio>

int main(int count, char**) {
  std::uint8_t bytes[16];
  for (int i = 0; i < 16; ++i) {
    bytes[i] = 16 * i + count;
  }
  const uint8x16_t lanes = vld1q_u8(bytes);
  std::printf("%d %d ", vaddlvq_u8(vqaddq_u8(lanes, lanes)), vaddvq_u8(vcntq_u8(lanes)));

  // Rounding the product first would give zero.
  const float32x4_t near_one = vdupq_n_f32(1 + count * 0x1p-20f);
  const float32x4_t square = near_one * near_one;
  std::printf("%a ", vgetq_lane_f32(vfmsq_laneq_f32(square, near_one, near_one, 2), 0));

  // The processor adds neighbours first, skips a NaN in vmaxnm, and saturates a long shift.
  const float32x4_t uneven = {1, 0x1p30f, -0x1p30f, 3.0f * count};
  std::printf("%g ", vaddvq_f32(uneven));
  std::printf("%g ", vmaxnmvq_f32(vsetq_lane_f32(__builtin_nanf(""), uneven, 1)));
  std::printf("%d ", vqshlq_u8(lanes, vdupq_n_s8(100))[0]);
  std::printf("%g", vrndnq_f32(vdupq_n_f32(1.5f + count))[0]);
}
