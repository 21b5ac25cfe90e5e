# One loop with and without inlining, in two profilers. It needs perf, gperftools and Google Benchmark.
# The profiler prints the source's path, so it is compiled from a copy with a short one.
install -Dm 644 -t ch02 wasm-kernels/ch02/inlining-profile/inlining-profile.cpp
g++ -std=c++20 -O2 -g -Iwasm-kernels/runtime/harness/lab ch02/inlining-profile.cpp \
    -lbenchmark_main -lbenchmark -o picture
perf record -e cpu-clock -F 2000 ./picture --benchmark_filter=inlined > /dev/null 2>&1
perf report --stdio -q --sort symbol --percent-limit 1 | tr -d -
perf record -e cpu-clock -F 2000 ./picture --benchmark_filter=called > /dev/null 2>&1
perf report --stdio -q --sort symbol --percent-limit 1 | tr -d -
g++ -std=c++20 -O2 -g -Iwasm-kernels/runtime/harness/lab ch02/inlining-profile.cpp \
    -lbenchmark_main -lbenchmark -Wl,--no-as-needed -lprofiler -o picture
CPUPROFILE=samples CPUPROFILE_FREQUENCY=250 ./picture --benchmark_filter=inlined > /dev/null 2>&1
google-pprof --text picture samples 2> /dev/null | head -4
google-pprof --text --lines picture samples 2> /dev/null | head -4
