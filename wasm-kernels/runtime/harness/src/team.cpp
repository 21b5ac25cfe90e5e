#include "team.h"

#include "host.h"

namespace hotloop::harness {

Team::~Team() {
  {
    const std::lock_guard lock(mutex_);
    leaving_ = true;
  }
  for (Member& member : members_) {
    member.called.notify_one();
    member.thread.join();
  }
}

void Team::run(int threads, const std::function<void(int)>& job) {
  while (static_cast<int>(members_.size()) < threads - 1) {
    Member& member = members_.emplace_back();
    try {
      member.thread =
          std::thread(&Team::work, this, std::ref(member), static_cast<int>(members_.size()));
    } catch (const std::system_error&) {
      fail("threads", "The system refused to start " + std::to_string(threads) + " threads.");
    }
  }
  std::unique_lock lock(mutex_);
  busy_ = threads - 1;
  for (int i = 0; i < threads - 1; ++i) {
    members_[i].job = &job;
    members_[i].called.notify_one();
  }
  lock.unlock();
  job(0);
  lock.lock();
  all_done_.wait(lock, [this] { return busy_ == 0; });
}

void Team::work(Member& member, int index) {
  std::unique_lock lock(mutex_);
  for (;;) {
    member.called.wait(lock, [&] { return member.job != nullptr || leaving_; });
    if (leaving_) {
      return;
    }
    lock.unlock();
    (*member.job)(index);
    lock.lock();
    member.job = nullptr;
    if (--busy_ == 0) {
      all_done_.notify_one();
    }
  }
}

}  // namespace hotloop::harness
