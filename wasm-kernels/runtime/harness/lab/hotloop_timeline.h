// Marks for the thread timeline: when each thread works, waits and holds a lock. A mark costs one
// relaxed load and a branch unless Hotloop's harness is recording, which it never does while it
// measures. With the real Google Benchmark, nothing ever records.
#pragma once

#include <atomic>
#include <cstddef>
#include <string_view>

namespace hotloop {

enum ZoneKind { kWorking, kWaiting };

namespace detail {

enum class Activity : unsigned char { kWork, kWait, kWaitForLock, kHold };

// A longer name is cut short.
inline constexpr std::size_t kNameBytes = 40;

// The recording callbacks, which the harness supplies. `key` is the address of a zone or a lock.
struct Recorder {
  // Returns whether a span was opened, and so must be ended.
  bool (*begin)(const void* key, const char* name, Activity activity);
  void (*end)(const void* key);
  // Ends the wait for a lock, and begins to hold it.
  void (*take)(const void* key, const char* name);
  void (*rename)();
};

// The slot has a cache line to itself, so that no write to a neighbour makes it slow to read.
struct alignas(256) RecorderSlot {
  std::atomic<const Recorder*> recorder{nullptr};
};

inline RecorderSlot recorder_slot;
inline thread_local char thread_name[kNameBytes];

inline const Recorder* recorder() {
  return recorder_slot.recorder.load(std::memory_order_relaxed);
}

}  // namespace detail

// Names this thread's row.
inline void name_thread(std::string_view name) {
  detail::thread_name[name.copy(detail::thread_name, detail::kNameBytes - 1)] = '\0';
  if (const detail::Recorder* recorder = detail::recorder()) {
    recorder->rename();
  }
}

// Marks the rest of its scope as work, or as waiting. Zones may nest.
class Zone {
 public:
  [[nodiscard]] explicit Zone(const char* name, ZoneKind kind = kWorking)
      : recorder_(detail::recorder()) {
    using detail::Activity;
    if (recorder_ != nullptr &&
        !recorder_->begin(this, name, kind == kWaiting ? Activity::kWait : Activity::kWork)) {
      recorder_ = nullptr;
    }
  }
  ~Zone() {
    if (recorder_ != nullptr) {
      recorder_->end(this);
    }
  }
  Zone(const Zone&) = delete;
  Zone& operator=(const Zone&) = delete;

 private:
  const detail::Recorder* recorder_;
};

// Wraps any lock, and marks the time spent waiting for it and holding it. To sleep on it, use
// std::condition_variable_any. `name` must last as long as the lock. Locks that share a name are
// added up together.
template <class Lock>
class Traced {
 public:
  constexpr Traced(const char* name = "lock") : name_(name) {}
  Traced(const Traced&) = delete;
  Traced& operator=(const Traced&) = delete;

  void lock() {
    wait_for([this] { return lock_.lock(), true; });
  }
  bool try_lock() { return hold_if(lock_.try_lock()); }
  template <class Duration>
  bool try_lock_for(const Duration& patience) {
    return wait_for([&] { return lock_.try_lock_for(patience); });
  }
  template <class Time>
  bool try_lock_until(const Time& deadline) {
    return wait_for([&] { return lock_.try_lock_until(deadline); });
  }
  void unlock() {
    let_go();
    lock_.unlock();
  }

  void lock_shared() {
    wait_for([this] { return lock_.lock_shared(), true; });
  }
  bool try_lock_shared() { return hold_if(lock_.try_lock_shared()); }
  void unlock_shared() {
    let_go();
    lock_.unlock_shared();
  }

 private:
  template <class Take>
  bool wait_for(Take take) {
    const detail::Recorder* recorder = detail::recorder();
    if (recorder == nullptr || !recorder->begin(this, name_, detail::Activity::kWaitForLock)) {
      return take();
    }
    const bool is_taken = take();
    if (is_taken) {
      recorder->take(this, name_);
    } else {
      recorder->end(this);
    }
    return is_taken;
  }

  bool hold_if(bool is_taken) {
    if (const detail::Recorder* recorder = detail::recorder(); recorder != nullptr && is_taken) {
      recorder->begin(this, name_, detail::Activity::kHold);
    }
    return is_taken;
  }

  void let_go() {
    if (const detail::Recorder* recorder = detail::recorder()) {
      recorder->end(this);
    }
  }

  Lock lock_{};
  const char* name_;
};

}  // namespace hotloop
