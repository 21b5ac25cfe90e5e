// The loop of the lab ch03/free-operations, by itself, for llvm-mca.
// Compile it with -DFLAGS=2, say.
#include <cstdint>

// `volatile` keeps the load an instruction of its own. Merged into
// the xor, it waits for the hash in llvm-mca 14, though not in the
// measured loop.
std::uint32_t summarise(const volatile std::uint32_t* first,
                        const std::uint32_t* last,
                        std::uint32_t* __restrict counts) {
  std::uint32_t hash = 0;
  for (; first != last; ++first) {
    const std::uint32_t word = *first;
    hash = (hash ^ word) * 0x9e3779b1;
    hash ^= hash >> 15;
#pragma GCC unroll 16
    for (int flag = 0; flag < FLAGS; ++flag) {
      counts[flag] += (word >> flag) & 1;
    }
  }
  return hash;
}
