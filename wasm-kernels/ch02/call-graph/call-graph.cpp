// region: Set-up: 2,000 books, and a tuned way to make a key
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <algorithm>
#include <cctype>
#include <string>
#include <vector>

struct Book {
  std::string title;
  std::string key;  // Empty, unless a variant stores it.
};

using Books = std::vector<Book>;

Books make_books(int count) {
  hotloop::Random random;
  Books books(count);
  for (Book& book : books) {
    for (int i = 0; i < 23; ++i) {
      const char first = i % 6 == 0 ? 'A' : 'a';
      book.title += i % 6 == 5 ? ' ' : first + random.below(26);
    }
  }
  return books;
}

constexpr const char* kQueries[] = {"ab", "el", "in", "on",
                                    "or", "re", "st", "un"};

// One allocation, no branch on the data and no call for each letter.
// It is right only for ASCII.
[[gnu::noinline]] std::string tuned_key_of(const Book& book) {
  std::string key(book.title.size(), ' ');
  char* end = key.data();
  for (const char letter : book.title) {
    const char lower = letter | 0x20;
    *end = lower;
    end += lower >= 'a' && lower <= 'z';
  }
  key.resize(end - key.data());
  return key;
}

const std::string& stored_key(const Book& book) {
  return book.key;
}
// endregion

// "The Long Way" is filed under "thelongway".
[[gnu::noinline]] std::string key_of(const Book& book) {
  std::string key;
  for (const unsigned char letter : book.title) {
    if (std::isalpha(letter)) {
      key += static_cast<char>(std::tolower(letter));
    }
  }
  return key;
}

// region: The two callers: sort_books, and search with 8 queries
template <auto key>
[[gnu::noinline]] void sort_books(Books& books) {
  std::sort(
      books.begin(), books.end(),
      [](const Book& a, const Book& b) { return key(a) < key(b); });
}

template <auto key>
[[gnu::noinline]] int search(const Books& books) {
  int found = 0;
  for (const char* query : kQueries) {
    for (const Book& book : books) {
      found += key(book).starts_with(query);
    }
  }
  return found;
}
// endregion

int original(Books& books) {
  sort_books<key_of>(books);
  return search<key_of>(books);
}

int cheaper_calls(Books& books) {
  sort_books<tuned_key_of>(books);
  return search<tuned_key_of>(books);
}

int fewer_calls(Books& books) {
  for (Book& book : books) {
    book.key = key_of(book);
  }
  sort_books<stored_key>(books);
  return search<stored_key>(books);
}

// region: Timing: each variant starts from the same unsorted books
template <auto catalogue>
void time_catalogue(benchmark::State& state) {
  const auto unsorted = hotloop::cached(make_books, 2000);
  Books books;
  int found = 0;
  for (auto _ : state) {
    books = *unsorted;
    found = catalogue(books);
    benchmark::DoNotOptimize(found);
  }
  hotloop::check(state, found);
  for (const Book& book : books) {
    hotloop::check(state, book.title);
  }
}

BENCHMARK(time_catalogue<original>)->Name("original");
BENCHMARK(time_catalogue<cheaper_calls>)->Name("cheaper_calls");
BENCHMARK(time_catalogue<fewer_calls>)->Name("fewer_calls");
// endregion
