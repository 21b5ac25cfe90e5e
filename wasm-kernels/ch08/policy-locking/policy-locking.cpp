// region: Set-up: the thread pool, and score()
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <numeric>
#include <span>
#include <thread>
#include <vector>

// Threads that are started once, and sleep between jobs.
class Pool {
 public:
  // The thread that calls run() counts as one of `threads`.
  explicit Pool(int threads) {
    for (int helper = 1; helper < threads; ++helper) {
      helpers_.emplace_back([this] { help(); });
    }
  }

  ~Pool() {
    {
      const std::lock_guard lock(mutex_);
      closing_ = true;
    }
    posted_.notify_all();
    for (std::thread& helper : helpers_) {
      helper.join();
    }
  }

  // Calls job(0) to job(pieces - 1), and returns when all have.
  // One run at a time: a job must not call run(), nor throw.
  void run(int pieces, const std::function<void(int)>& job) {
    std::unique_lock lock(mutex_);
    job_ = &job;
    untaken_ = unfinished_ = pieces;
    posted_.notify_all();
    take_pieces(lock);
    finished_.wait(lock, [this] { return unfinished_ == 0; });
  }

 private:
  void take_pieces(std::unique_lock<std::mutex>& lock) noexcept {
    while (untaken_ > 0) {
      const int piece = --untaken_;
      lock.unlock();
      (*job_)(piece);
      lock.lock();
      if (--unfinished_ == 0) {
        finished_.notify_one();
      }
    }
  }

  void help() {
    std::unique_lock lock(mutex_);
    do {
      take_pieces(lock);
      posted_.wait(lock, [this] { return untaken_ > 0 || closing_; });
    } while (!closing_);
  }

  std::mutex mutex_;
  std::condition_variable posted_;
  std::condition_variable finished_;
  const std::function<void(int)>* job_ = nullptr;
  int untaken_ = 0;
  int unfinished_ = 0;
  bool closing_ = false;
  std::vector<std::thread> helpers_;
};

Pool& pool() {
  static Pool instance(hotloop::cores());
  return instance;
}

// One of `pieces` nearly equal parts of `all`.
template <class T>
std::span<T> part(std::span<T> all, int piece, int pieces) {
  const std::uint64_t size = all.size();
  const std::size_t first = size * piece / pieces;
  const std::size_t last = size * (piece + 1) / pieces;
  return all.subspan(first, last - first);
}

using Orders = std::span<const std::uint32_t>;

// A risk score below a million. A round takes a nanosecond or two.
std::uint32_t score(std::uint64_t order, int rounds) {
  for (int round = 0; round < rounds; ++round) {
    order = hotloop::mix(order + 1);
  }
  return order % 1'000'000;
}
// endregion

using Total = std::uint64_t;
constexpr int kRounds = 8;
const int pieces = 4 * hotloop::cores();

Total serial(Orders orders) {
  Total total = 0;
  for (const std::uint32_t order : orders) {
    total += score(order, kRounds);
  }
  return total;
}

// As for_each(par, ...) would run it, with a lock in the lambda.
Total lock_each(Orders orders) {
  std::mutex mutex;
  Total total = 0;
  pool().run(pieces, [&](int piece) {
    for (const std::uint32_t order : part(orders, piece, pieces)) {
      const std::uint32_t risk = score(order, kRounds);
      const std::lock_guard lock(mutex);
      total += risk;
    }
  });
  return total;
}

// As transform_reduce(par, ...) would: a sum for each piece.
Total reduce(Orders orders) {
  std::vector<Total> sums(pieces);
  pool().run(pieces, [&](int piece) {
    sums[piece] = serial(part(orders, piece, pieces));
  });
  return std::accumulate(sums.begin(), sums.end(), Total{0});
}

// region: Timing: 200,000 orders
template <auto add_up>
void time_total(benchmark::State& state) {
  std::vector<std::uint32_t> orders(200'000);
  std::iota(orders.begin(), orders.end(), 0);
  Total total = 0;
  for (auto _ : state) {
    benchmark::DoNotOptimize(orders.data());
    total = add_up(orders);
    benchmark::DoNotOptimize(total);
  }
  state.SetItemsProcessed(state.iterations() * orders.size());
  hotloop::check(state, total);
}

BENCHMARK(time_total<serial>)->Name("serial")->UseRealTime();
BENCHMARK(time_total<lock_each>)->Name("lock each")->UseRealTime();
BENCHMARK(time_total<reduce>)->Name("reduce")->UseRealTime();
// endregion
