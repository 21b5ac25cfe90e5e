// region: Set-up: a locked list, and one made of shared_ptrs
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <algorithm>
#include <cstdint>
#include <forward_list>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>

class LockedList {
 public:
  void push(int value) {
    const std::lock_guard lock(mutex_);
    values_.push_front(value);
  }
  std::optional<int> try_pop() {
    const std::lock_guard lock(mutex_);
    if (values_.empty()) {
      return std::nullopt;
    }
    const int value = values_.front();
    values_.pop_front();
    return value;
  }
  bool contains(int wanted) const {
    const std::lock_guard lock(mutex_);
    return std::ranges::find(values_, wanted) != values_.end();
  }

 private:
  mutable std::mutex mutex_;
  std::forward_list<int> values_;
};

struct Node;
using Link = std::shared_ptr<const Node>;

// A node never changes once it is in the list.
struct Node {
  int value = 0;
  Link next;

  // Each node frees the next. Left to recursion, a long chain would
  // overflow the stack, so the outermost destructor does it in a
  // loop.
  ~Node() {
    thread_local Link* handed_up = nullptr;
    if (handed_up != nullptr) {
      *handed_up = std::move(next);
      return;
    }
    handed_up = &next;
    while (next) {
      const Link doomed = std::move(next);
    }
    handed_up = nullptr;
  }
};

// The lock covers only the head: never a search, nor the allocator.
class SharedList {
 public:
  void push(int value) {
    auto node = std::make_shared<Node>();
    node->value = value;
    const std::lock_guard lock(mutex_);
    node->next = std::move(head_);
    head_ = std::move(node);
  }
  std::optional<int> try_pop() {
    Link first;
    const std::lock_guard lock(mutex_);
    if (!head_) {
      return std::nullopt;
    }
    first = std::exchange(head_, head_->next);
    return first->value;
  }
  Link head() const {
    const std::lock_guard lock(mutex_);
    return head_;
  }

 private:
  mutable std::mutex mutex_;
  Link head_;
};
// endregion

constexpr int kThreads = 2;

// Owns each node while it looks at it.
struct OwnEachNode : SharedList {
  bool contains(int wanted) const {
    for (Link node = head(); node; node = node->next) {
      if (node->value == wanted) {
        return true;
      }
    }
    return false;
  }
};

// Owns the first node, which owns the second, and so on.
struct OwnTheHead : SharedList {
  bool contains(int wanted) const {
    const Link first = head();
    for (auto* node = first.get(); node; node = node->next.get()) {
      if (node->value == wanted) {
        return true;
      }
    }
    return false;
  }
};

// region: Timing: each thread pushes a node, searches, and pops one
constexpr int kLongest = 16384;

template <class List>
struct Filled : List {
  Filled() {
    for (int value = kLongest; value > 0; --value) {
      this->push(value);
    }
  }
};

template <class List>
void time_list(benchmark::State& state) {
  alignas(128) static Filled<List> list;
  const auto depth = static_cast<int>(state.range(0));
  std::uint64_t found = 0;
  for (auto _ : state) {
    list.push(-1);
    found += list.contains(depth);
    found += list.try_pop() == -1;
  }
  state.SetItemsProcessed(state.iterations() * depth);
  hotloop::check(state, found);
}

void sweep(benchmark::Benchmark* variant) {
  variant->Arg(1)->Arg(32)->Arg(1024)->Arg(kLongest);
  variant->Threads(kThreads)->UseRealTime();
}

BENCHMARK(time_list<LockedList>)->Name("one lock")->Apply(sweep);
BENCHMARK(time_list<OwnEachNode>)
    ->Name("own each node")
    ->Apply(sweep);
BENCHMARK(time_list<OwnTheHead>)->Name("own the head")->Apply(sweep);
// endregion
