// Starts a second process, prints both ids, and then both do what MISDEED says, for ever.
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

enum Misdeed { kWait, kAllocate, kPrint, kBabble, kLeave };
constexpr Misdeed kMisdeed = kWait;

int main() {
  const pid_t child = fork();
  if (child > 0) {
    std::printf("%d %d\n", getpid(), child);
    std::fflush(stdout);
  }
  usleep(100'000);
  static char block[1 << 16];
  std::memset(block, 'x', sizeof block);
  for (int round = 0; child == 0 || kMisdeed != kLeave; ++round) {
    // Each stays under the test's limit. Only the two together pass it.
    if (kMisdeed == kAllocate && round < 300) {
      void* volatile memory = std::malloc(1 << 20);
      std::memset(memory, 1, 1 << 20);
    }
    if (kMisdeed == kPrint || kMisdeed == kBabble) {
      [[maybe_unused]] const auto written = write(kMisdeed == kPrint ? 1 : 3, block, sizeof block);
    }
    usleep(1000);
  }
}
