// region: Set-up: the thread pool of the last lesson
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <algorithm>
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
// endregion

// A simpler model: every droplet grows by the same amount.
constexpr auto grow = [](double& radius) { radius += 1; };

void serial(std::span<double> radii) {
  std::for_each(radii.begin(), radii.end(), grow);
}

// What a parallel for_each does: it cuts the range into a few
// pieces for each core, and the pool's threads take them in turn.
void parallel(std::span<double> radii) {
  static const int pieces = 4 * hotloop::cores();
  pool().run(pieces,
             [&](int piece) { serial(part(radii, piece, pieces)); });
}

// region: Timing: from a few droplets to many
template <auto grow_all>
void time_growth(benchmark::State& state) {
  static std::vector<double> radii;
  radii.resize(state.range(0));
  std::iota(radii.begin(), radii.end(), 1.0);
  for (auto _ : state) {
    grow_all(radii);
    benchmark::DoNotOptimize(radii.data());
  }
  state.SetItemsProcessed(state.iterations() * state.range(0));
  hotloop::check(state,
                 std::accumulate(radii.begin(), radii.end(), 0.0));
}

void sweep(benchmark::Benchmark* variant) {
  variant->ArgsProduct({{1000, 10'000, 100'000, 1'000'000}})
      ->UseRealTime();
}

BENCHMARK(time_growth<serial>)->Name("serial")->Apply(sweep);
BENCHMARK(time_growth<parallel>)->Name("parallel")->Apply(sweep);
// endregion
