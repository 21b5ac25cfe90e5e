# One program at each level of optimisation. It needs Google Benchmark.
for level in O0 O1 O2 O3; do \
    g++ -std=c++20 -$level -Iwasm-kernels/runtime/harness/lab \
        wasm-kernels/ch10/optimisation-levels/optimisation-levels.cpp \
        -lbenchmark_main -lbenchmark -o $level; done
for level in O0 O1 O2 O3; do \
    ./$level --benchmark_filter='^(tidy|raw)$' 2> /dev/null \
        | awk -v level=$level '/ ns / { print "-" level, $1, $2, $3 }'; done | column -t
