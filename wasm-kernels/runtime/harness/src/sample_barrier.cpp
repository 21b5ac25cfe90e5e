#include "sample_barrier.h"

#include <thread>

#include "benchmark/sysinfo.h"
#include "clock.h"

namespace hotloop::harness {
namespace {

// Waking a sleeping thread takes tens of microseconds, which would land inside the timing, so
// threads spin first. With more threads than cores, a spinner would only delay the others.
constexpr std::int64_t kSpinNs = 2'000'000;

#if defined(__SANITIZE_THREAD__)
constexpr bool kHasThreadSanitizer = true;
#elif defined(__has_feature)
constexpr bool kHasThreadSanitizer = __has_feature(thread_sanitizer);
#else
constexpr bool kHasThreadSanitizer = false;
#endif

}  // namespace

SampleBarrier::SampleBarrier(int threads)
    : threads_(threads), spin_ns_(threads <= benchmark::CPUInfo::Get().num_cpus ? kSpinNs : 0) {}

void SampleBarrier::arrive() {
  raise(arrived_);
  await(arrived_, threads_, spin_ns_);
}

void SampleBarrier::start(int thread_index) {
  // Set-up can take long enough for the others to fall asleep, so the threads meet a second time.
  raise(awake_);
  if (thread_index == 0) {
    await(awake_, threads_, spin_ns_);
    started_at_ = now_ns();
    raise(released_);
  } else {
    await(released_, 1, spin_ns_);
  }
}

void SampleBarrier::finish(int thread_index) {
  raise(finished_);
  if (thread_index == 0) {
    await(finished_, threads_, spin_ns_);
    finished_at_ = now_ns();
  }
}

void SampleBarrier::leave(int thread_index) {
  if (thread_index == 0) {
    raise(stopped_);
  } else {
    await(stopped_, 1, 0);
  }
}

void SampleBarrier::raise(std::atomic<int>& count) {
  ++count;
  if (sleepers_ > 0) {
    const std::lock_guard lock(mutex_);
    changed_.notify_all();
  }
}

void SampleBarrier::await(const std::atomic<int>& count, int target, std::int64_t spin_ns) {
  // A thread that slept could take the mutex after another had finished its loop. That would put
  // the two loops in order, and hide any race between them from ThreadSanitizer.
  while (kHasThreadSanitizer && count < target) {
    std::this_thread::yield();
  }
  if (count >= target) {
    return;
  }
  for (const std::int64_t deadline = now_ns() + spin_ns; now_ns() < deadline;) {
    if (count >= target) {
      return;
    }
  }
  std::unique_lock lock(mutex_);
  ++sleepers_;
  changed_.wait(lock, [&] { return count >= target; });
  --sleepers_;
}

}  // namespace hotloop::harness
