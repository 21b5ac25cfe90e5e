#include <condition_variable>
#include <deque>
#include <mutex>

#include "task.h"

class MyChannel : public Channel {
 public:
  void send(const Trade& trade) override {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return queue_.size() < kCapacity; });
    queue_.push_back(trade);
    changed_.notify_one();
  }

  void flush() override {}  // Nothing is ever held back.

  void close() override {
    const std::lock_guard lock(mutex_);
    closed_ = true;
    changed_.notify_one();
  }

  bool receive(Trade& trade) override {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return !queue_.empty() || closed_; });
    if (queue_.empty()) {
      return false;
    }
    trade = queue_.front();
    queue_.pop_front();
    changed_.notify_one();
    return true;
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Trade> queue_;
  bool closed_ = false;
};

std::unique_ptr<Channel> make_channel() {
  return std::make_unique<MyChannel>();
}
