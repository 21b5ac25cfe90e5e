// region: Set-up: a table, and mailboxes between its owners
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <span>
#include <thread>
#include <vector>

using Key = std::uint32_t;
using Keys = std::span<const Key>;

constexpr Key kKeys = 1 << 14;
alignas(128) std::array<std::uint64_t, kKeys> table;

// A little arithmetic on one entry. The caller must have it alone.
void update(Key key) {
  std::uint64_t value = table[key];
  for (int step = 0; step < 8; ++step) {
    value = hotloop::mix(value + 1);
  }
  table[key] = value;
}

struct alignas(128) Lock : std::mutex {};

// Carries one batch at a time, from one thread to one thread. It is
// the receiver's while it is full, and otherwise the sender's.
struct Mailbox {
  alignas(128) std::atomic<bool> full{false};
  alignas(128) std::vector<Key> keys;

  void await(bool wanted) const {
    for (int look = 0; full != wanted; ++look) {
      if (look > 1000) {
        std::this_thread::yield();
      }
    }
  }
};

// mail[from][to]
Mailbox mail[hotloop::kMaxThreads][hotloop::kMaxThreads];
// endregion

// Every thread calls this, with the requests that came to it.
template <std::size_t kLocks>
void with_locks(Keys keys, int /*me*/, int /*threads*/) {
  static std::array<Lock, kLocks> locks;
  for (const Key key : keys) {
    const std::lock_guard guard(locks[key % kLocks]);
    update(key);
  }
}

// Each thread owns one range of keys, and no other touches those.
void with_owners(Keys keys, int me, int threads) {
  for (int to = 0; to < threads; ++to) {
    mail[me][to].await(false);
    mail[me][to].keys.clear();
  }
  for (const Key key : keys) {
    const Key owner = key * threads / kKeys;
    mail[me][owner].keys.push_back(key);
  }
  for (int to = 0; to < threads; ++to) {
    mail[me][to].full = true;
  }
  for (int from = 0; from < threads; ++from) {
    mail[from][me].await(true);
    for (const Key key : mail[from][me].keys) {
      update(key);
    }
    mail[from][me].full = false;
  }
}

// region: Timing: 8,192 requests, dealt evenly to the threads
constexpr std::size_t kRequests = 8192;

std::vector<Key> make_requests(int hot_percent) {
  hotloop::Random random;
  std::vector<Key> keys(kRequests);
  for (Key& key : keys) {
    key = random.chance(hot_percent) ? 0 : random.below(kKeys);
  }
  return keys;
}

template <auto serve>
void time_updates(benchmark::State& state) {
  const auto all = hotloop::cached(make_requests, state.range(0));
  const int me = state.thread_index();
  const int threads = state.threads();
  const Keys mine(all->data() + kRequests * me / threads,
                  all->data() + kRequests * (me + 1) / threads);
  if (me == 0) {
    table.fill(0);
  }
  for (auto _ : state) {
    serve(mine, me, threads);
  }
  state.SetItemsProcessed(state.iterations() * mine.size());
  if (me == 0) {
    hotloop::check(state, table);
  }
}

void sweep(benchmark::Benchmark* variant) {
  variant->Arg(0)->Arg(90);
  variant->ThreadRange(1, hotloop::cores())->UseRealTime();
}

BENCHMARK(time_updates<with_locks<1>>)
    ->Name("one_lock")
    ->Apply(sweep);
BENCHMARK(time_updates<with_locks<64>>)
    ->Name("striped")
    ->Apply(sweep);
BENCHMARK(time_updates<with_owners>)->Name("owners")->Apply(sweep);
// endregion
