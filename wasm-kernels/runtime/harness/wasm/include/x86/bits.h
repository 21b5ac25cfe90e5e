// Intrinsics on integers: POPCNT, LZCNT, BMI1, BMI2, CRC32, rotations and carries.
#pragma once

namespace hotloop::x86 {

using u8 = unsigned char;
using u16 = unsigned short;
using u32 = unsigned;
using u64 = unsigned long long;
using u128 = unsigned __int128;

X86_INLINE u64 low_bits(u64 a, u32 count) {
  return count < 64 ? a & ((1ull << count) - 1) : a;
}
X86_INLINE u64 bit_field(u64 a, u8 start, u8 length) {
  return start < 64 ? low_bits(a >> start, length) : 0;
}

X86_INLINE u64 deposit(u64 a, u64 mask) {
  u64 result = 0;
  for (; mask != 0; mask &= mask - 1, a >>= 1)
    result |= mask & -mask & -(a & 1);
  return result;
}

X86_INLINE u64 extract(u64 a, u64 mask) {
  u64 result = 0;
  for (int i = 0; mask != 0; mask &= mask - 1, ++i)
    result |= u64((a & mask & -mask) != 0) << i;
  return result;
}

// The CRC-32C of each byte. The polynomial is Castagnoli's, with its bits reversed.
struct CrcTable {
  u32 of[256] = {};
  constexpr CrcTable() {
    for (u32 value = 0; value < 256; ++value) {
      u32 crc = value;
      for (int bit = 0; bit < 8; ++bit)
        crc = crc >> 1 ^ (crc & 1 ? 0x82f63b78 : 0);
      of[value] = crc;
    }
  }
};
inline constexpr CrcTable kCrcTable;

X86_INLINE u32 crc32c(u32 crc, u64 data, int bytes) {
  for (int i = 0; i < bytes; ++i)
    crc = crc >> 8 ^ kCrcTable.of[u8(crc ^ data >> 8 * i)];
  return crc;
}

namespace intrinsics {

#define X86_SCALAR(Result, name, parameters, ...) \
  X86_INLINE Result name parameters {             \
    return __VA_ARGS__;                           \
  }

// clang-format off
X86_SCALAR(int, _mm_popcnt_u32, (u32 a), __builtin_popcount(a))
X86_SCALAR(int, _popcnt32, (u32 a), __builtin_popcount(a))
X86_SCALAR(int, __popcntd, (u32 a), __builtin_popcount(a))
X86_SCALAR(long long, _mm_popcnt_u64, (u64 a), __builtin_popcountll(a))
X86_SCALAR(long long, _popcnt64, (u64 a), __builtin_popcountll(a))
X86_SCALAR(long long, __popcntq, (u64 a), __builtin_popcountll(a))
X86_SCALAR(u16, __lzcnt16, (u16 a), __builtin_clzg(a, 16))
X86_SCALAR(u16, _tzcnt_u16, (u16 a), __builtin_ctzg(a, 16))
X86_SCALAR(u16, __tzcnt_u16, (u16 a), __builtin_ctzg(a, 16))

X86_SCALAR(u32, _lzcnt_u32, (u32 a), __builtin_clzg(a, 32))
X86_SCALAR(u32, __lzcnt32, (u32 a), __builtin_clzg(a, 32))
X86_SCALAR(u32, _tzcnt_u32, (u32 a), __builtin_ctzg(a, 32))
X86_SCALAR(u32, __tzcnt_u32, (u32 a), __builtin_ctzg(a, 32))
X86_SCALAR(int, _mm_tzcnt_32, (u32 a), _tzcnt_u32(a))
X86_SCALAR(int, __bsfd, (u32 a), _tzcnt_u32(a))
X86_SCALAR(int, _bit_scan_forward, (u32 a), _tzcnt_u32(a))
X86_SCALAR(int, __bsrd, (u32 a), 31 - _lzcnt_u32(a))
X86_SCALAR(int, _bit_scan_reverse, (u32 a), 31 - _lzcnt_u32(a))
X86_SCALAR(u32, _andn_u32, (u32 a, u32 b), ~a & b)
X86_SCALAR(u32, __andn_u32, (u32 a, u32 b), ~a & b)
X86_SCALAR(u32, _blsi_u32, (u32 a), a & -a)
X86_SCALAR(u32, __blsi_u32, (u32 a), a & -a)
X86_SCALAR(u32, _blsmsk_u32, (u32 a), a ^ (a - 1))
X86_SCALAR(u32, __blsmsk_u32, (u32 a), a ^ (a - 1))
X86_SCALAR(u32, _blsr_u32, (u32 a), a & (a - 1))
X86_SCALAR(u32, __blsr_u32, (u32 a), a & (a - 1))
X86_SCALAR(u32, _bextr_u32, (u32 a, u32 start, u32 length), bit_field(a, start, length))
X86_SCALAR(u32, __bextr_u32, (u32 a, u32 control), bit_field(a, control, control >> 8))
X86_SCALAR(u32, _bzhi_u32, (u32 a, u32 count), low_bits(a, u8(count)))
X86_SCALAR(u32, _pdep_u32, (u32 a, u32 mask), deposit(a, mask))
X86_SCALAR(u32, _pext_u32, (u32 a, u32 mask), extract(a, mask))
X86_SCALAR(int, __bswapd, (u32 a), __builtin_bswap32(a))
X86_SCALAR(int, _bswap, (u32 a), __builtin_bswap32(a))

X86_SCALAR(u64, _lzcnt_u64, (u64 a), __builtin_clzg(a, 64))
X86_SCALAR(u64, __lzcnt64, (u64 a), __builtin_clzg(a, 64))
X86_SCALAR(u64, _tzcnt_u64, (u64 a), __builtin_ctzg(a, 64))
X86_SCALAR(u64, __tzcnt_u64, (u64 a), __builtin_ctzg(a, 64))
X86_SCALAR(long long, _mm_tzcnt_64, (u64 a), _tzcnt_u64(a))
X86_SCALAR(int, __bsfq, (u64 a), _tzcnt_u64(a))
X86_SCALAR(int, __bsrq, (u64 a), 63 - _lzcnt_u64(a))
X86_SCALAR(u64, _andn_u64, (u64 a, u64 b), ~a & b)
X86_SCALAR(u64, __andn_u64, (u64 a, u64 b), ~a & b)
X86_SCALAR(u64, _blsi_u64, (u64 a), a & -a)
X86_SCALAR(u64, __blsi_u64, (u64 a), a & -a)
X86_SCALAR(u64, _blsmsk_u64, (u64 a), a ^ (a - 1))
X86_SCALAR(u64, __blsmsk_u64, (u64 a), a ^ (a - 1))
X86_SCALAR(u64, _blsr_u64, (u64 a), a & (a - 1))
X86_SCALAR(u64, __blsr_u64, (u64 a), a & (a - 1))
X86_SCALAR(u64, _bextr_u64, (u64 a, u32 start, u32 length), bit_field(a, start, length))
X86_SCALAR(u64, __bextr_u64, (u64 a, u64 control), bit_field(a, control, control >> 8))
X86_SCALAR(u64, _bzhi_u64, (u64 a, u64 count), low_bits(a, u8(count)))
X86_SCALAR(u64, _pdep_u64, (u64 a, u64 mask), deposit(a, mask))
X86_SCALAR(u64, _pext_u64, (u64 a, u64 mask), extract(a, mask))
X86_SCALAR(long long, __bswapq, (u64 a), __builtin_bswap64(a))
X86_SCALAR(long long, _bswap64, (u64 a), __builtin_bswap64(a))

X86_SCALAR(u32, _mm_crc32_u8, (u32 crc, u8 data), crc32c(crc, data, 1))
X86_SCALAR(u32, __crc32b, (u32 crc, u8 data), crc32c(crc, data, 1))
X86_SCALAR(u32, _mm_crc32_u16, (u32 crc, u16 data), crc32c(crc, data, 2))
X86_SCALAR(u32, __crc32w, (u32 crc, u16 data), crc32c(crc, data, 2))
X86_SCALAR(u32, _mm_crc32_u32, (u32 crc, u32 data), crc32c(crc, data, 4))
X86_SCALAR(u32, __crc32d, (u32 crc, u32 data), crc32c(crc, data, 4))
X86_SCALAR(u64, _mm_crc32_u64, (u64 crc, u64 data), crc32c(crc, data, 8))
X86_SCALAR(u64, __crc32q, (u64 crc, u64 data), crc32c(crc, data, 8))

X86_SCALAR(u8, __rolb, (u8 a, int count), __builtin_rotateleft8(a, count))
X86_SCALAR(u16, __rolw, (u16 a, int count), __builtin_rotateleft16(a, count))
X86_SCALAR(u16, _rotwl, (u16 a, int count), __builtin_rotateleft16(a, count))
X86_SCALAR(u32, __rold, (u32 a, int count), __builtin_rotateleft32(a, count))
X86_SCALAR(u32, _rotl, (u32 a, int count), __builtin_rotateleft32(a, count))
X86_SCALAR(u64, __rolq, (u64 a, int count), __builtin_rotateleft64(a, count))
X86_SCALAR(u64, _lrotl, (u64 a, int count), __builtin_rotateleft64(a, count))
X86_SCALAR(u8, __rorb, (u8 a, int count), __builtin_rotateright8(a, count))
X86_SCALAR(u16, __rorw, (u16 a, int count), __builtin_rotateright16(a, count))
X86_SCALAR(u16, _rotwr, (u16 a, int count), __builtin_rotateright16(a, count))
X86_SCALAR(u32, __rord, (u32 a, int count), __builtin_rotateright32(a, count))
X86_SCALAR(u32, _rotr, (u32 a, int count), __builtin_rotateright32(a, count))
X86_SCALAR(u64, __rorq, (u64 a, int count), __builtin_rotateright64(a, count))
X86_SCALAR(u64, _lrotr, (u64 a, int count), __builtin_rotateright64(a, count))
// clang-format on

// Defines the arithmetic that gives a result of more than one word, through a type twice as wide.
#define X86_CARRIES(add, addx, subtract, multiply, Word, Wide)      \
  X86_INLINE u8 add(u8 carry, Word a, Word b, Word* result) {       \
    const Wide sum = Wide(a) + b + (carry != 0);                    \
    *result = sum;                                                  \
    return sum != Word(sum);                                        \
  }                                                                 \
  X86_INLINE u8 addx(u8 carry, Word a, Word b, Word* result) {      \
    return add(carry, a, b, result);                                \
  }                                                                 \
  X86_INLINE u8 subtract(u8 borrow, Word a, Word b, Word* result) { \
    return !add(!borrow, a, ~b, result);                            \
  }                                                                 \
  X86_INLINE Word multiply(Word a, Word b, Word* top) {             \
    const Wide product = Wide(a) * b;                               \
    *top = product >> 8 * sizeof(Word);                             \
    return product;                                                 \
  }

X86_CARRIES(_addcarry_u32, _addcarryx_u32, _subborrow_u32, _mulx_u32, u32, u64)
X86_CARRIES(_addcarry_u64, _addcarryx_u64, _subborrow_u64, _mulx_u64, u64, u128)

}  // namespace intrinsics
}  // namespace hotloop::x86
