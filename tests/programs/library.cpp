// What benchmarks from books and from work lean on. Each line of output is one of them working.
#include <bits/stdc++.h>
#include <immintrin.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include <coroutine>

struct Generator {
  struct promise_type {
    int value = 0;
    Generator get_return_object() {
      return {std::coroutine_handle<promise_type>::from_promise(*this)};
    }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(int next) {
      value = next;
      return {};
    }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<promise_type> handle;
};

Generator squares() {
  for (int i = 1;; ++i) {
    co_yield i* i;
  }
}

int large_global[50 << 20];

int main() {
  std::cout << "sysconf " << (sysconf(_SC_NPROCESSORS_CONF) >= 1) << '\n';

  void* memory = nullptr;
  const int error = posix_memalign(&memory, 4096, 100);
  std::cout << "posix_memalign " << error << reinterpret_cast<std::uintptr_t>(memory) % 4096
            << '\n';

  void* mapped = mmap(nullptr, 1 << 20, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  std::cout << "mmap " << (mapped != MAP_FAILED) << munmap(mapped, 1 << 20) << '\n';

  pthread_t thread;
  const auto work = [](void* last) -> void* {
    *static_cast<int*>(last) = 7;
    return nullptr;
  };
  pthread_create(&thread, nullptr, work, std::end(large_global) - 1);
  pthread_join(thread, nullptr);
  std::cout << "pthreads " << *std::rbegin(large_global) << '\n';
  std::jthread([] { std::cout << "async " << std::async([] { return 8; }).get() << '\n'; }).join();

  // A long wait with a time limit is no deadlock.
  std::promise<void>().get_future().wait_for(std::chrono::milliseconds(1));
  std::thread([] { std::this_thread::sleep_for(std::chrono::milliseconds(3200)); }).join();

  const __m256i sums = _mm256_add_epi32(_mm256_set1_epi32(20), _mm256_set1_epi32(22));
  std::cout << "avx2 " << _mm256_extract_epi32(sums, 5) << '\n';

  std::vector<int> values{1, 2, 3, 4};
  std::random_shuffle(values.begin(), values.end());
  std::cout << "random_shuffle " << std::accumulate(values.begin(), values.end(), 0) << '\n';

  try {
    std::stoi("x");
  } catch (const std::invalid_argument&) {
    std::cout << "exceptions " << std::fixed << std::setprecision(2) << 1.5 << '\n';
  }

  const Generator generator = squares();
  generator.handle.resume();
  std::cout << "coroutines " << generator.handle.promise().value << '\n';

  std::cout << "files " << std::ifstream("/etc/passwd").is_open() << '\n';
  std::cout << "no newline, ünïcödé";
}
