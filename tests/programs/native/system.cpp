// Reports what the operating system does to a benchmark's threads. Linux only.
#include <benchmark/benchmark.h>
#include <sched.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#include <thread>

int allowed_processors() {
  cpu_set_t set;
  sched_getaffinity(0, sizeof set, &set);
  return CPU_COUNT(&set);
}

void placement(benchmark::State& state) {
  const std::string me = std::to_string(state.thread_index());
  for (auto _ : state) {
    state.counters["on" + me] = sched_getcpu();
    state.counters["allowed" + me] = allowed_processors();
    std::thread([&] { state.counters["child" + me] = allowed_processors(); }).join();
  }
}
BENCHMARK(placement)->Threads(2)->Iterations(1);

// Uses this much CPU time, however long that takes.
void burn(double seconds) {
  const auto used = [] {
    timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec + time.tv_nsec / 1e9;
  };
  for (const double until = used() + seconds; used() < until;) {
  }
}

void delegating(benchmark::State& state) {
  for (auto _ : state) {
    burn(0.01);
    std::thread(burn, 0.03).join();
    state.PauseTiming();
    burn(0.1);
    state.ResumeTiming();
  }
}
BENCHMARK(delegating)->Iterations(1);

void faulting(benchmark::State& state) {
  const long page = sysconf(_SC_PAGESIZE);
  const auto touch_a_new_page = [page] {
    void* memory = mmap(nullptr, page, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    *static_cast<volatile char*>(memory) = 1;
    munmap(memory, page);
  };
  for (auto _ : state) {
    touch_a_new_page();
    state.PauseTiming();
    touch_a_new_page();
    state.ResumeTiming();
  }
}
BENCHMARK(faulting)->Threads(2)->Iterations(1000);
