// region: Set-up
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

constexpr int kShelves = 8;
constexpr int kBooks = 256;

struct alignas(64) Book {
  const Book* next;
  std::uint32_t pages;
};

// A shelf is a chain of books, which lie scattered over 64 MiB.
using Shelf = const Book*;
using Bookcase = std::span<const Shelf, kShelves>;
// endregion

constexpr int kFavourite = 5;

std::uint32_t read_shelf(Shelf shelf) {
  std::uint32_t pages = 0;
  for (const Book* book = shelf; book; book = book->next) {
    pages += book->pages;
  }
  return pages;
}

// Reads one shelf. It changes nothing, and returns nothing.
void visitor(Bookcase shelves) {
  benchmark::DoNotOptimize(read_shelf(shelves[kFavourite]));
}

// We come in afterwards, and read a shelf of our own choosing.
std::uint32_t follow(Bookcase shelves, int ours) {
  visitor(shelves);
  return read_shelf(shelves[ours]);
}

// region: Timing: a bookcase picked at random for every visit
struct Library {
  std::vector<Book> books;
  std::vector<Shelf> shelves;
};

Library make_library(int count) {
  Library library{std::vector<Book>(count),
                  std::vector<Shelf>(count / kBooks)};
  std::vector<std::uint32_t> places(count);
  std::iota(places.begin(), places.end(), 0);
  hotloop::Random().shuffle(places);
  for (int i = 0; i < count; ++i) {
    Shelf& shelf = library.shelves[i / kBooks];
    Book& book = library.books[places[i]];
    book = {shelf, static_cast<std::uint32_t>(100 + i % kBooks)};
    shelf = &book;
  }
  return library;
}

void time_visit(benchmark::State& state) {
  constexpr int kCount = 1 << 20;
  const auto library = hotloop::cached(make_library, kCount);
  const auto ours = static_cast<int>(state.range(0));
  static hotloop::Random random;
  std::uint32_t pages = 0;
  for (auto _ : state) {
    const auto first = random.below(kCount / kBooks - kShelves);
    pages =
        follow(Bookcase(&library->shelves[first], kShelves), ours);
    benchmark::DoNotOptimize(pages);
  }
  state.SetItemsProcessed(state.iterations());
  hotloop::check(state, pages);
}

BENCHMARK(time_visit)->Name("follow")->DenseRange(0, kShelves - 1);
// endregion
