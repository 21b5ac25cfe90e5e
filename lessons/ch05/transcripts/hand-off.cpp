// A hand-off, with its two orders named on the command line. With
// relaxed for either, it has a data race on purpose.
#include <pthread.h>

#include <atomic>
#include <cstdio>

using enum std::memory_order;

int slot = 0;
std::atomic<int> ready = 0;

void* produce(void*) {
  slot = 42;
  ready.store(1, STORE);
  return nullptr;
}

int main() {
  // std::thread would fill the report with its own long names.
  pthread_t producer;
  if (pthread_create(&producer, nullptr, produce, nullptr) != 0) {
    return 1;
  }
  while (ready.load(LOAD) == 0) {
  }
  std::printf("received %d\n", slot);
  pthread_join(producer, nullptr);
}
