// region: Set-up: a scratch file of 1 MiB, which has no name
#include <benchmark/benchmark.h>
#include <fcntl.h>
#include <hotloop.h>
#include <unistd.h>

#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <stdexcept>
#include <string>
#include <system_error>
#include <vector>

constexpr std::size_t kFileBytes = 1 << 20;
using Bytes = std::vector<unsigned char>;

// A call that fails returns -1, and leaves the reason in errno.
template <class Result>
Result must(Result result, const char* what) {
  if (result < 0) {
    throw std::system_error(errno, std::generic_category(), what);
  }
  return result;
}

// Returns a descriptor for reading. The name is removed at once, so
// the system frees the file when the program ends, however it ends.
int make_scratch_file() {
  const char* folder = std::getenv("TMPDIR");
  std::string path = folder ? folder : "/tmp";
  path += "/hotloop-XXXXXX";
  const int writer = must(mkstemp(path.data()), "Making a file");
  const int reader = open(path.c_str(), O_RDONLY);
  must(unlink(path.c_str()), "Removing the file's name");
  must(reader, "Opening the file");

  hotloop::Random random;
  Bytes bytes(kFileBytes);
  for (unsigned char& byte : bytes) {
    byte = static_cast<unsigned char>(random.below(256));
  }
  for (std::size_t done = 0; done < kFileBytes;) {
    done += must(write(writer, &bytes[done], kFileBytes - done),
                 "Writing the file");
  }
  must(close(writer), "Closing the file");
  return reader;
}
// endregion

// Fills `into` from the file: one system call, as a rule.
void fill(Bytes& into, int file, std::size_t at) {
  for (std::size_t done = 0; done < into.size();) {
    const ssize_t got =
        pread(file, &into[done], into.size() - done, at + done);
    if (must(got, "Reading the file") == 0) {
      throw std::runtime_error("The file ended early.");
    }
    done += got;
  }
}

struct Unbuffered {
  void next(Bytes& record, int file, std::size_t at) {
    fill(record, file, at);
  }
};

// Records come in order, and their size divides the buffer's.
struct Buffered {
  Bytes buffer = Bytes(64 * 1024);

  void next(Bytes& record, int file, std::size_t at) {
    const std::size_t within = at % buffer.size();
    if (within == 0) {
      fill(buffer, file, at);
    }
    std::memcpy(record.data(), &buffer[within], record.size());
  }
};

// region: Timing: read the whole file, a record at a time
int scratch_file() {
  static const int file = make_scratch_file();
  return file;
}

template <class Reader>
void time_reading(benchmark::State& state) try {
  const int file = scratch_file();
  Reader reader;
  Bytes record(state.range(0));
  std::uint64_t sum = 0;
  for (auto _ : state) {
    for (std::size_t at = 0; at < kFileBytes; at += record.size()) {
      reader.next(record, file, at);
      benchmark::DoNotOptimize(record);
      sum += record.front() + record.back();
    }
  }
  const auto records = kFileBytes / record.size();
  state.SetItemsProcessed(state.iterations() * records);
  hotloop::check(state, sum);
} catch (const std::runtime_error& error) {
  state.SkipWithError(error.what());
}

void sweep(benchmark::Benchmark* variant) {
  variant->ArgsProduct({{64, 256, 1024, 4096, 16384, 65536}});
  variant->UseRealTime();
}

BENCHMARK(time_reading<Unbuffered>)->Name("unbuffered")->Apply(sweep);
BENCHMARK(time_reading<Buffered>)->Name("buffered")->Apply(sweep);
// endregion
