// Storage that grows while threads use it, and never moves anything.
// It hands out slots. Who may use which is for its owner to arrange.
#include <array>
#include <atomic>
#include <cstddef>
#include <mutex>

class GrowingArray {
 public:
  ~GrowingArray() {
    for (const std::atomic<Block*>& entry : blocks_) {
      delete entry.load();
    }
  }

  // Throws std::out_of_range beyond the last block.
  int& slot(std::size_t index) {
    std::atomic<Block*>& entry = blocks_.at(index / kBlockSize);
    Block* block = entry.load(std::memory_order_acquire);
    if (block == nullptr) {
      const std::lock_guard lock(growing_);
      block = entry.load(std::memory_order_relaxed);
      if (block == nullptr) {  // Nobody added it while we waited.
        block = new Block{};
        entry.store(block, std::memory_order_release);
      }
    }
    return (*block)[index % kBlockSize];
  }

 private:
  static constexpr std::size_t kBlockSize = 1024;
  using Block = std::array<int, kBlockSize>;

  std::mutex growing_;
  std::array<std::atomic<Block*>, 4096> blocks_{};
};
