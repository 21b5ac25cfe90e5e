// region: Set-up: scratch files of 8 MiB, which have no names
#include <benchmark/benchmark.h>
#include <fcntl.h>
#include <hotloop.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <numeric>
#include <stdexcept>
#include <string>
#include <system_error>
#include <vector>

constexpr std::size_t kBlock = 4096;
constexpr std::size_t kFileBytes = 2048 * kBlock;
constexpr int kBlocksRead = 128;
using Starts = std::vector<std::size_t>;

// This system cannot do the experiment, which is not an error.
struct Refused : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A call that fails returns -1, and leaves the reason in errno.
template <class Result>
Result must(Result result, const char* what) {
  if (result < 0) {
    throw std::system_error(errno, std::generic_category(), what);
  }
  return result;
}

// The name is removed at once, so the system frees the file when the
// program ends, however it ends. /tmp is often not on a disk.
int make_scratch_file() {
  const char* folder = std::getenv("TMPDIR");
  std::string path = folder ? folder : "/var/tmp";
  path += "/hotloop-XXXXXX";
  const int file = must(mkstemp(path.data()), "Making a file");
  must(unlink(path.c_str()), "Removing the file's name");

  hotloop::Random random;
  std::vector<unsigned char> bytes(kFileBytes);
  for (unsigned char& byte : bytes) {
    byte = static_cast<unsigned char>(random.below(256));
  }
  for (std::size_t done = 0; done < kFileBytes;) {
    done += must(write(file, &bytes[done], kFileBytes - done),
                 "Writing the file");
  }
  must(fsync(file), "Saving the file");
  return file;
}

void read_at(int file, void* into, std::size_t size, std::size_t at) {
  const ssize_t got = pread(file, into, size, at);
  if (got < 0 && errno == EINVAL) {
    throw Refused("The file system refused this direct read.");
  }
  if (must(got, "Reading the file") != static_cast<ssize_t>(size)) {
    throw std::runtime_error("A read came back short.");
  }
}

#ifdef __linux__
// Takes the file out of the page cache, and sees that it has gone.
void evict(int file) {
  if (posix_fadvise(file, 0, 0, POSIX_FADV_DONTNEED) != 0) {
    throw Refused("This file system cannot evict a file.");
  }
  void* map =
      mmap(nullptr, kFileBytes, PROT_READ, MAP_SHARED, file, 0);
  if (map == MAP_FAILED) {
    throw Refused("This file system cannot map a file.");
  }
  const std::size_t page = must(sysconf(_SC_PAGESIZE), "Page size");
  std::vector<unsigned char> pages(kFileBytes / page);
  const bool is_known = mincore(map, kFileBytes, pages.data()) == 0;
  must(munmap(map, kFileBytes), "Unmapping the file");
  std::size_t cached = 0;
  for (const unsigned char flags : pages) {
    cached += flags & 1;
  }
  if (!is_known || cached == pages.size()) {
    throw Refused(
        "The file stays in memory. Set TMPDIR to a folder on a "
        "disk.");
  }
}

// Sets O_DIRECT on the descriptor.
void bypass_cache(int file) {
  const int flags = must(fcntl(file, F_GETFL), "Reading flags");
  if (fcntl(file, F_SETFL, flags | O_DIRECT) < 0) {
    throw Refused("This file system has no direct I/O.");
  }
}
#else
void evict(int) {
  throw Refused("This variant needs Linux.");
}

void bypass_cache(int) {
  throw Refused("This variant needs Linux.");
}
#endif
// endregion

// Each variant has a file of its own, and prepares it, untimed.
void warm(int) {}  // Just written, so it is in the page cache.

void cold(int file) {
  evict(file);
}

void direct(int file) {
  evict(file);
  bypass_cache(file);
}

// Direct I/O needs an aligned address, size and place in the file.
alignas(kBlock) unsigned char buffer[kBlocksRead * kBlock];

// From each start, reads `run` consecutive blocks of 4 KiB.
void read_runs(int file, const Starts& starts, std::size_t run) {
  unsigned char* into = buffer;
  for (const std::size_t start : starts) {
    for (std::size_t block = 0; block < run; ++block) {
      read_at(file, into, kBlock, (start + block) * kBlock);
      into += kBlock;
    }
  }
}

// region: Timing: 128 blocks, from all scattered to all in a row
Starts make_starts(std::size_t run) {
  Starts starts(kFileBytes / kBlock / run);
  std::iota(starts.begin(), starts.end(), 0);
  hotloop::Random().shuffle(starts);
  starts.resize(kBlocksRead / run);
  for (std::size_t& start : starts) {
    start *= run;
  }
  return starts;
}

template <auto prepare>
void time_reading(benchmark::State& state) try {
  static const int file = make_scratch_file();
  const auto run = static_cast<std::size_t>(state.range(0));
  const Starts starts = make_starts(run);
  for (auto _ : state) {
    state.PauseTiming();
    prepare(file);
    state.ResumeTiming();
    read_runs(file, starts, run);
  }
  state.SetItemsProcessed(state.iterations() * kBlocksRead);
  hotloop::check(state, buffer);
  // The next variant must not pass on the strength of these bytes.
  std::fill(std::begin(buffer), std::end(buffer), 0);
} catch (const Refused& refusal) {
  state.SkipWithMessage(refusal.what());
} catch (const std::runtime_error& error) {
  state.SkipWithError(error.what());
}

void sweep(benchmark::Benchmark* variant) {
  variant->ArgsProduct({{1, 16, kBlocksRead}})->UseRealTime();
}

BENCHMARK(time_reading<warm>)->Name("warm")->Apply(sweep);
BENCHMARK(time_reading<cold>)->Name("cold")->Apply(sweep);
BENCHMARK(time_reading<direct>)->Name("direct")->Apply(sweep);
// endregion
