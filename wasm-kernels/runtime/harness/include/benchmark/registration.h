// The registration macros. Each defines a static variable whose initialiser ends in the new
// Benchmark*, so that `->Arg(8)` can follow it.
#pragma once

#include "benchmark/builder.h"
#include "benchmark/macros.h"
#include "benchmark/program.h"

#define HOTLOOP_JOIN_EXPANDED(left, right) left##right
#define HOTLOOP_JOIN(left, right) HOTLOOP_JOIN_EXPANDED(left, right)
#define HOTLOOP_REGISTRATION \
  static ::benchmark::Benchmark* const HOTLOOP_JOIN(hotloop_variant_, __COUNTER__) BENCHMARK_UNUSED

// Projects build registration macros of their own from these, despite their names.
#define BENCHMARK_PRIVATE_UNIQUE_ID __COUNTER__
#define BENCHMARK_PRIVATE_CONCAT(a, b, c) HOTLOOP_JOIN(HOTLOOP_JOIN(a, b), c)
#define BENCHMARK_PRIVATE_NAME(...) HOTLOOP_JOIN(hotloop_name_, __COUNTER__)
#define BENCHMARK_PRIVATE_DECLARE(name) HOTLOOP_REGISTRATION

#define HOTLOOP_FUNCTION(name, ...) \
  HOTLOOP_REGISTRATION = ::benchmark::internal::register_function(name, __VA_ARGS__)

#define BENCHMARK(...) HOTLOOP_FUNCTION(#__VA_ARGS__, __VA_ARGS__)
#define BENCHMARK_WITH_ARG(function, a) BENCHMARK(function)->Arg(a)
#define BENCHMARK_WITH_ARG2(function, a, b) BENCHMARK(function)->Args({(a), (b)})
#define BENCHMARK_WITH_UNIT(function, unit) BENCHMARK(function)->Unit(unit)
#define BENCHMARK_RANGE(function, low, high) BENCHMARK(function)->Range((low), (high))
#define BENCHMARK_RANGE2(function, low1, high1, low2, high2) \
  BENCHMARK(function)->RangePair((low1), (high1), (low2), (high2))
#define BENCHMARK_NAMED(function, label) HOTLOOP_FUNCTION(#function "/" #label, function)

#define BENCHMARK_TEMPLATE(function, ...) \
  HOTLOOP_FUNCTION(#function "<" #__VA_ARGS__ ">", function<__VA_ARGS__>)
#define BENCHMARK_TEMPLATE1(function, a) BENCHMARK_TEMPLATE(function, a)
#define BENCHMARK_TEMPLATE2(function, a, b) \
  HOTLOOP_FUNCTION(#function "<" #a "," #b ">", function<a, b>)

#define BENCHMARK_CAPTURE(function, label, ...) \
  HOTLOOP_FUNCTION(#function "/" #label,        \
                   [](::benchmark::State& state) { function(state, __VA_ARGS__); })
#define BENCHMARK_TEMPLATE1_CAPTURE(function, a, label, ...) \
  BENCHMARK_CAPTURE(function<a>, label, __VA_ARGS__)
#define BENCHMARK_TEMPLATE2_CAPTURE(function, a, b, label, ...) \
  HOTLOOP_FUNCTION(#function "<" #a "," #b ">/" #label,         \
                   [](::benchmark::State& state) { function<a, b>(state, __VA_ARGS__); })

#define HOTLOOP_CASE(fixture, method) fixture##_##method##_Benchmark

// The last argument is the base class, which may hold commas.
#define HOTLOOP_DECLARE_CASE(fixture, method, arguments, ...)                          \
  class HOTLOOP_CASE(fixture, method) : public __VA_ARGS__ {                           \
   public:                                                                             \
    HOTLOOP_CASE(fixture, method)() { this->SetName(#fixture arguments "/" #method); } \
                                                                                       \
   protected:                                                                          \
    void BenchmarkCase(::benchmark::State&) override;                                  \
  };

#define BENCHMARK_REGISTER_F(fixture, method) \
  HOTLOOP_REGISTRATION =                      \
      ::benchmark::internal::RegisterBenchmarkInternal(new HOTLOOP_CASE(fixture, method)())

#define HOTLOOP_DEFINE_CASE(fixture, method, ...)    \
  HOTLOOP_DECLARE_CASE(fixture, method, __VA_ARGS__) \
  void HOTLOOP_CASE(fixture, method)::BenchmarkCase

#define HOTLOOP_REGISTER_CASE(fixture, method, ...)  \
  HOTLOOP_DECLARE_CASE(fixture, method, __VA_ARGS__) \
  BENCHMARK_REGISTER_F(fixture, method);             \
  void HOTLOOP_CASE(fixture, method)::BenchmarkCase

#define BENCHMARK_DEFINE_F(fixture, method) HOTLOOP_DEFINE_CASE(fixture, method, "", fixture)
#define BENCHMARK_F(fixture, method) HOTLOOP_REGISTER_CASE(fixture, method, "", fixture)

#define HOTLOOP_TEXT(...) #__VA_ARGS__
#define BENCHMARK_TEMPLATE_DEFINE_F(fixture, method, ...) \
  HOTLOOP_DEFINE_CASE(fixture, method, "<" HOTLOOP_TEXT(__VA_ARGS__) ">", fixture<__VA_ARGS__>)
#define BENCHMARK_TEMPLATE_F(fixture, method, ...) \
  HOTLOOP_REGISTER_CASE(fixture, method, "<" HOTLOOP_TEXT(__VA_ARGS__) ">", fixture<__VA_ARGS__>)
#define BENCHMARK_TEMPLATE1_DEFINE_F BENCHMARK_TEMPLATE_DEFINE_F
#define BENCHMARK_TEMPLATE1_F BENCHMARK_TEMPLATE_F
#define BENCHMARK_TEMPLATE2_DEFINE_F(fixture, method, a, b) \
  HOTLOOP_DEFINE_CASE(fixture, method, "<" HOTLOOP_TEXT(a) "," HOTLOOP_TEXT(b) ">", fixture<a, b>)
#define BENCHMARK_TEMPLATE2_F(fixture, method, a, b) \
  HOTLOOP_REGISTER_CASE(fixture, method, "<" HOTLOOP_TEXT(a) "," HOTLOOP_TEXT(b) ">", fixture<a, b>)

// One body for every instantiation of a fixture template. The body may name the fixture as `Base`.
#define HOTLOOP_METHOD(fixture, method) fixture##_##method##_BenchmarkTemplate
#define BENCHMARK_TEMPLATE_METHOD_F(fixture, method)                  \
  template <class... HotloopTypes>                                    \
  struct HOTLOOP_METHOD(fixture, method) : fixture<HotloopTypes...> { \
    using Base = fixture<HotloopTypes...>;                            \
    void BenchmarkCase(::benchmark::State&) override;                 \
  };                                                                  \
  template <class... HotloopTypes>                                    \
  void HOTLOOP_METHOD(fixture, method)<HotloopTypes...>::BenchmarkCase

#define BENCHMARK_TEMPLATE_INSTANTIATE_F(fixture, method, ...)                     \
  HOTLOOP_REGISTRATION = ::benchmark::internal::RegisterBenchmarkInternal(         \
                             new HOTLOOP_METHOD(fixture, method) < __VA_ARGS__>()) \
      ->Name(HOTLOOP_TEXT(fixture) "<" HOTLOOP_TEXT(__VA_ARGS__) ">/" HOTLOOP_TEXT(method))

// Old files write BENCHMARK_MAIN() without a semicolon and new ones with one. Both compile.
#define BENCHMARK_MAIN()                                              \
  int main(int count, char** arguments) {                             \
    ::benchmark::Initialize(&count, arguments);                       \
    if (::benchmark::ReportUnrecognizedArguments(count, arguments)) { \
      return 1;                                                       \
    }                                                                 \
    ::benchmark::RunSpecifiedBenchmarks();                            \
    return 0;                                                         \
  }
