# A flat profile of a lab. It needs perf and Google Benchmark, and libc's symbols to name memmove.
g++ -std=c++20 -O2 -g -Iwasm-kernels/runtime/harness/lab \
    wasm-kernels/ch02/profile-hotspot/profile-hotspot.cpp \
    -lbenchmark_main -lbenchmark -o lines
perf record -e cpu-clock -F 2000 ./lines --benchmark_filter=split > /dev/null 2>&1
perf report --stdio -q -n --sort symbol --percent-limit 0.8 | cut -c 1-76
