// region: Set-up
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <atomic>
#include <cstdint>

// Notes a message. Weak, so that the calls stay in the listing.
int messages = 0;
[[gnu::weak]] void say(const char*) {
  ++messages;
}
// endregion

// Both start false, so neither function has to wait.
bool loading = false;
std::atomic<bool> loading_atomic = false;

void wait_plain() {
  say("Waiting");
  while (loading) {
  }
  say("Ready");
}

void wait_atomic() {
  say("Waiting");
  while (loading_atomic) {
  }
  say("Ready");
}

// region: Timing: call each 1,000 times
template <auto function>
void time_waits(benchmark::State& state) {
  // Through a volatile pointer, it is called and not inlined.
  void (*volatile wait)() = function;
  for (auto _ : state) {
    messages = 0;
    for (int i = 0; i < 1000; ++i) {
      wait();
    }
  }
  state.SetItemsProcessed(state.iterations() * 1000);
  hotloop::check(state, messages);
}

BENCHMARK(time_waits<wait_plain>)->Name("plain");
BENCHMARK(time_waits<wait_atomic>)->Name("atomic");
// endregion
