// Times the standard algorithms under std::execution::seq and par.
// Give it `for_each` or `together`, to choose a table.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <execution>
#include <functional>
#include <mutex>
#include <numeric>
#include <random>
#include <span>
#include <string_view>
#include <thread>
#include <vector>

// GCC's library defines this if it has found TBB's headers.
#ifdef _PSTL_PAR_BACKEND_TBB
constexpr bool kHasTbb = true;
#else
constexpr bool kHasTbb = false;
#endif

using Values = std::span<double>;

double grown(double radius) {
  for (int step = 0; step < 32; ++step) {
    radius += 1 / radius;
  }
  return radius;
}

void costly(auto policy, Values radii) {
  std::for_each(policy, radii.begin(), radii.end(),
                [](double& radius) { radius = grown(radius); });
}

void cheap(auto policy, Values radii) {
  std::for_each(policy, radii.begin(), radii.end(),
                [](double& radius) { radius += 1; });
}

double lock_each(auto policy, Values radii) {
  std::mutex mutex;
  double total = 0;
  std::for_each(policy, radii.begin(), radii.end(),
                [&](double radius) {
                  const double term = grown(radius);
                  const std::lock_guard lock(mutex);
                  total += term;
                });
  return total;
}

double reduce(auto policy, Values radii) {
  return std::transform_reduce(
      policy, radii.begin(), radii.end(), 0.0, std::plus(),
      [](double radius) { return grown(radius); });
}

volatile double sink;

// One for both policies. Given the same values, the second to run
// would find the branch predictor trained by the first.
std::mt19937 noise;

// Microseconds for one call, on new random values.
double time_once(auto policy, auto algorithm, Values values) {
  std::ranges::generate(values, [] { return 1.0 + noise(); });
  const auto start = std::chrono::steady_clock::now();
  algorithm(policy, values);
  const auto end = std::chrono::steady_clock::now();
  sink = values.front();
  return std::chrono::duration<double, std::micro>(end - start)
      .count();
}

double median(std::vector<double> times) {
  std::ranges::sort(times);
  return times[times.size() / 2];
}

// The two policies take turns, so that drift falls on both.
void compare(const char* name, int size, auto algorithm) {
  std::vector<double> values(size);
  std::vector<double> seq;
  std::vector<double> par;
  for (int round = 0; round < (size > 10'000 ? 41 : 401); ++round) {
    seq.push_back(time_once(std::execution::seq, algorithm, values));
    par.push_back(time_once(std::execution::par, algorithm, values));
  }
  std::printf("%-17s %8d %9.1f %9.1f %8.2fx\n", name, size,
              median(seq), median(par), median(seq) / median(par));
}

int main(int count, char** arguments) {
  std::printf("TBB %s, %u cores\n", kHasTbb ? "found" : "not found",
              std::thread::hardware_concurrency());
  std::printf("%-17s %8s %9s %9s %9s\n", "", "elements", "seq, us",
              "par, us", "speed-up");
  if (count < 2 || std::string_view(arguments[1]) == "for_each") {
    for (const int size : {10, 1000, 100'000}) {
      compare("32 divisions", size, [](auto policy, Values values) {
        costly(policy, values);
      });
    }
    for (const int size : {1000, 10'000, 1'000'000}) {
      compare("one addition", size, [](auto policy, Values values) {
        cheap(policy, values);
      });
    }
    return 0;
  }
  compare("for_each, locked", 100'000,
          [](auto policy, Values values) {
            sink = lock_each(policy, values);
          });
  compare("transform_reduce", 100'000,
          [](auto policy, Values values) {
            sink = reduce(policy, values);
          });
  for (const int size : {100, 1000, 100'000}) {
    compare("sort", size, [](auto policy, Values values) {
      std::sort(policy, values.begin(), values.end());
    });
  }
}
