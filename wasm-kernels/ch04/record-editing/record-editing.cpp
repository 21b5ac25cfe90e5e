// region: Set-up
#include <benchmark/benchmark.h>
#include <hotloop.h>

#include <cstdint>
#include <list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// A record's first byte is a number from 0 to 99, drawn at random.
bool needs_edit(std::string_view record, int percent) {
  return record[0] < percent;
}

// The edit adds a mark, or takes it off again, so it always changes
// the length. This writes the result at `out`, and returns its end.
constexpr std::string_view kMark = "*";

char* write_edited(std::string_view record, char* out) {
  if (record.ends_with(kMark)) {
    return out + record.copy(out, record.size() - kMark.size());
  }
  out += record.copy(out, record.size());
  return out + kMark.copy(out, kMark.size());
}
// endregion

constexpr int kCount = 5000;
constexpr int kAverageLength = 48;

// Replaces the records that change, and leaves the others alone.
void edit(std::list<std::string>& records, int percent) {
  for (std::string& record : records) {
    if (needs_edit(record, percent)) {
      std::string fresh(record.size() + kMark.size(), '\0');
      fresh.resize(write_edited(record, fresh.data()) - fresh.data());
      record = std::move(fresh);
    }
  }
}

struct Stream {
  std::vector<char> text;   // All of the records, end to end.
  std::vector<char> spare;  // As large, with room for every mark.
  std::vector<std::uint32_t> lengths;
};

// Copies every record to the other buffer, changed or not.
void edit(Stream& records, int percent) {
  const char* in = records.text.data();
  char* out = records.spare.data();
  for (std::uint32_t& length : records.lengths) {
    const std::string_view record(in, length);
    char* const end = needs_edit(record, percent)
                          ? write_edited(record, out)
                          : out + record.copy(out, length);
    in += length;
    length = static_cast<std::uint32_t>(end - out);
    out = end;
  }
  std::swap(records.text, records.spare);
}

// region: Timing: 1% to 100% of the records edited
using List = std::list<std::string>;

void fill(List& records, int count) {
  hotloop::Random random;
  for (int i = 0; i < count; ++i) {
    const auto length =
        kAverageLength / 2 + random.below(kAverageLength);
    records.emplace_back(length, static_cast<char>('a' + i % 26));
    records.back()[0] = static_cast<char>(random.below(100));
  }
}

void fill(Stream& records, int count) {
  List list;
  fill(list, count);
  for (const std::string& record : list) {
    records.text.insert(records.text.end(), record.begin(),
                        record.end());
    records.lengths.push_back(
        static_cast<std::uint32_t>(record.size()));
  }
  records.text.resize(records.text.size() + count * kMark.size());
  records.spare.resize(records.text.size());
}

std::string joined(const List& records) {
  std::string text;
  for (const std::string& record : records) {
    text += record + '\n';
  }
  return text;
}

std::string joined(const Stream& records) {
  std::string text;
  const char* in = records.text.data();
  for (const std::uint32_t length : records.lengths) {
    text.append(in, length) += '\n';
    in += length;
  }
  return text;
}

template <class Records>
Records make_records(int count) {
  Records records;
  fill(records, count);
  return records;
}

template <class Records>
void time_edits(benchmark::State& state) {
  const auto percent = static_cast<int>(state.range(0));
  // Kept from sample to sample, as a running program would keep them.
  static Records records = make_records<Records>(kCount);
  for (auto _ : state) {
    edit(records, percent);
    benchmark::ClobberMemory();
  }
  state.SetItemsProcessed(state.iterations() * kCount);

  Records few = make_records<Records>(100);
  for (int round = 0; round < 3; ++round) {
    edit(few, percent);
  }
  hotloop::check(state, joined(few));
}

void shares(benchmark::Benchmark* sweep) {
  sweep->Arg(1)->Arg(25)->Arg(50)->Arg(75)->Arg(100);
}

BENCHMARK(time_edits<List>)->Name("list")->Apply(shares);
BENCHMARK(time_edits<Stream>)->Name("stream")->Apply(shares);
// endregion
