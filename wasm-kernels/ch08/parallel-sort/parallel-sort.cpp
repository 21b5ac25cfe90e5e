// region: Set-up: the thread pool
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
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
// endregion

constexpr std::less<double> before;

void serial(std::span<double> values) {
  std::sort(values.begin(), values.end(), before);
}

void parallel(std::span<double> values) {
  static const int pieces =
      std::bit_floor<unsigned>(hotloop::cores());
  const auto start = [&](std::int64_t piece) {
    return values.begin() + std::ssize(values) * piece / pieces;
  };

  // Each thread sorts one piece.
  pool().run(pieces, [&](int piece) {
    std::sort(start(piece), start(piece + 1), before);
  });

  // Neighbours are merged in pairs. Each round has half as many
  // pairs as the one before, and the last has only one.
  for (int width = 1; width < pieces; width *= 2) {
    pool().run(pieces / (2 * width), [&](int pair) {
      const int left = pair * 2 * width;
      std::inplace_merge(start(left), start(left + width),
                         start(left + 2 * width), before);
    });
  }
}

// region: Timing: other shuffled values for every sort
std::vector<double> make_values(int count) {
  hotloop::Random random;
  std::vector<double> values(count);
  for (double& value : values) {
    value = 1 + random.below(1'000'000'000);
  }
  return values;
}

template <auto sort>
void time_sort(benchmark::State& state) {
  const auto stock = hotloop::cached(make_values, 1 << 19);
  std::vector<double> values(state.range(0));
  hotloop::Random random;
  for (auto _ : state) {
    // The same values each time would train the branch predictor.
    const int from = random.below(stock->size() - values.size());
    std::copy_n(stock->begin() + from, values.size(), values.begin());
    sort(values);
    benchmark::DoNotOptimize(values.data());
  }
  state.SetItemsProcessed(state.iterations() * state.range(0));
  // As integers, since a check of those depends on their order.
  hotloop::check(state,
                 std::vector<int>(values.begin(), values.end()));
}

void sweep(benchmark::Benchmark* variant) {
  variant->ArgsProduct({{30, 1000, 10'000, 100'000}})->UseRealTime();
}

BENCHMARK(time_sort<serial>)->Name("serial")->Apply(sweep);
BENCHMARK(time_sort<parallel>)->Name("parallel")->Apply(sweep);
// endregion
