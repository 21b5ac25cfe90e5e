// region: Set-up: a field, and the blocks that an arena keeps
#include <benchmark/benchmark.h>
#include <hotloop.h>
#include <hotloop_counts.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <utility>
#include <vector>

// One of a request's fields, which form a list.
struct Field {
  Field* next;
  std::uint32_t name;
  std::uint32_t value;
};

constexpr std::size_t kBlockBytes = 4096;

class Blocks {
 public:
  // A block that is not in use. It allocates only if there is none.
  std::byte* take() {
    if (taken_ == all_.size()) {
      all_.emplace_back(new std::byte[kBlockBytes]);
    }
    return all_[taken_++].get();
  }

  void reuse_all() { taken_ = 0; }

 private:
  std::vector<std::unique_ptr<std::byte[]>> all_;
  std::size_t taken_ = 0;
};
// endregion

struct Heap {
  Field* make() { return new Field; }
  void drop(Field* field) { delete field; }
  void end_request() {}
};

struct FreeList {
  Field* spare = nullptr;
  Field* make() {
    return spare ? std::exchange(spare, spare->next) : new Field;
  }
  void drop(Field* field) {
    field->next = std::exchange(spare, field);
  }
  void end_request() {}
  ~FreeList();
};

struct Arena {
  Blocks blocks;
  std::byte* block = nullptr;
  std::size_t used = kBlockBytes;
  Field* make() {
    if (used + sizeof(Field) > kBlockBytes) {
      block = blocks.take();
      used = 0;
    }
    used += sizeof(Field);
    return new (block + used - sizeof(Field)) Field;
  }
  void drop(Field*) {}
  void end_request() {
    blocks.reuse_all();
    used = kBlockBytes;
  }
};

// region: Timing: a request makes its fields, then reads them
FreeList::~FreeList() {
  while (spare != nullptr) {
    delete std::exchange(spare, spare->next);
  }
}

template <class Memory>
std::uint32_t serve(Memory& memory, std::uint32_t fields) {
  Field* list = nullptr;
  for (std::uint32_t name = 0; name < fields; ++name) {
    Field* field = memory.make();
    *field = {list, name, 3 * name};
    list = field;
  }
  benchmark::DoNotOptimize(list);

  std::uint32_t answer = 0;
  while (list != nullptr) {
    answer += list->name ^ list->value;
    memory.drop(std::exchange(list, list->next));
  }
  memory.end_request();
  return answer;
}

template <class Memory>
void time_requests(benchmark::State& state) {
  const auto fields = static_cast<std::uint32_t>(state.range(0));
  Memory memory;
  // The server has been running for a while.
  std::uint32_t answer = serve(memory, fields);
  const hotloop::Counts counts;
  for (auto _ : state) {
    answer += serve(memory, fields);
    benchmark::DoNotOptimize(answer);
  }
  counts.report_allocations(state);
  state.SetItemsProcessed(state.iterations() * fields);
  hotloop::check(state, answer);
}

void sweep(benchmark::Benchmark* variant) {
  variant->ArgsProduct({{2, 16, 128, 1024}});
}

BENCHMARK(time_requests<Heap>)->Name("heap")->Apply(sweep);
BENCHMARK(time_requests<FreeList>)->Name("free_list")->Apply(sweep);
BENCHMARK(time_requests<Arena>)->Name("arena")->Apply(sweep);
// endregion
