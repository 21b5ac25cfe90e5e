// A work-stealing pool, and the deque that it is built on.
#pragma once

#include <hotloop.h>
#include <hotloop_timeline.h>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <list>
#include <optional>
#include <thread>
#include <vector>

#include "team.h"

// The deque of Chase and Lev (2005). Only its owner may push and
// pop, at the bottom. Any thread may steal, from the top. Every
// atomic operation here is sequentially consistent.
template <class Task>
class Deque {
  static_assert(std::atomic<Task>::is_always_lock_free,
                "For a larger task, store a pointer to it");

 public:
  Deque() { ring_ = &rings_.emplace_back(16); }

  void push(Task task) {
    const std::int64_t bottom = bottom_.load();
    if (bottom - top_.load() == std::ssize(*ring_.load())) {
      grow();
    }
    slot(bottom).store(task);
    bottom_.store(bottom + 1);
  }

  std::optional<Task> pop() {
    const std::int64_t last = bottom_.load() - 1;
    bottom_.store(last);  // Claim it first, and only then look.
    std::int64_t top = top_.load();
    if (top < last) {
      return slot(last).load();  // No thief can get this far.
    }
    // There is one task or none. For one, race the thieves.
    const bool won =
        top == last && top_.compare_exchange_strong(top, top + 1);
    bottom_.store(last + 1);
    return won ? std::optional(slot(last).load()) : std::nullopt;
  }

  // Gives nothing if there is no task, or if another got it first.
  std::optional<Task> steal() {
    std::int64_t top = top_.load();
    if (top >= bottom_.load()) {
      return std::nullopt;
    }
    const Task task = slot(top).load();
    const bool won = top_.compare_exchange_strong(top, top + 1);
    return won ? std::optional(task) : std::nullopt;
  }

  bool looks_empty() const { return top_.load() >= bottom_.load(); }

 private:
  using Ring = std::vector<std::atomic<Task>>;

  static std::atomic<Task>& at(Ring& ring, std::int64_t index) {
    return ring[index & (std::ssize(ring) - 1)];
  }

  std::atomic<Task>& slot(std::int64_t index) {
    return at(*ring_.load(), index);
  }

  // The old ring is kept, since a thief may still be reading it.
  void grow() {
    Ring& larger = rings_.emplace_back(2 * ring_.load()->size());
    for (std::int64_t i = top_.load(); i < bottom_.load(); ++i) {
      at(larger, i).store(slot(i).load());
    }
    ring_.store(&larger);
  }

  alignas(128) std::atomic<std::int64_t> top_ = 0;
  alignas(128) std::atomic<std::int64_t> bottom_ = 0;
  std::atomic<Ring*> ring_ = nullptr;
  std::list<Ring> rings_;
};

// Each worker has a deque, and steals when its own is empty.
template <class Task>
class StealingPool {
 public:
  // Does one task, and may push more onto its worker's own deque.
  using Job = std::function<void(Task, Deque<Task>&)>;

  explicit StealingPool(int workers)
      : deques_(std::max(workers, 1)), team_(workers) {}

  // Gives each worker a band of `tasks`, and returns when they and
  // all that they push are done. One run at a time: a job must not
  // call run(), nor throw.
  void run(const std::vector<Task>& tasks, const Job& job) {
    const std::uint64_t workers = deques_.size();
    for (std::size_t i = 0; i < tasks.size(); ++i) {
      deques_[i * workers / tasks.size()].push(tasks[i]);
    }
    active_ = workers;
    team_.run([&](int me) { serve(me, job); });
  }

  std::uint64_t steals() const { return steals_; }

 private:
  void serve(int me, const Job& job) {
    Deque<Task>& mine = deques_[me];
    hotloop::Random random(me);
    std::optional<Task> task = mine.pop();
    while (task || (task = find_task(random))) {
      job(*task, mine);
      task = mine.pop();
    }
  }

  // Whoever has a task, in hand or in its deque, counts as active.
  // So when nobody is active, the run is over.
  std::optional<Task> find_task(hotloop::Random& random) {
    const hotloop::Zone zone("stealing", hotloop::kWaiting);
    --active_;
    while (active_ > 0) {
      Deque<Task>& victim = deques_[random.below(deques_.size())];
      if (!victim.looks_empty()) {
        ++active_;
        if (const std::optional<Task> task = victim.steal()) {
          ++steals_;
          return task;
        }
        --active_;
      }
      std::this_thread::yield();
    }
    return std::nullopt;
  }

  std::vector<Deque<Task>> deques_;
  std::atomic<std::size_t> active_ = 0;
  std::atomic<std::uint64_t> steals_ = 0;
  Team team_;
};
