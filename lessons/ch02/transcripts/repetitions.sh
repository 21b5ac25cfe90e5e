# A lab under the real Google Benchmark, repeated.
g++ -std=c++20 -O2 -g -Iwasm-kernels/runtime/harness/lab \
    wasm-kernels/ch02/benchmark-context/benchmark-context.cpp \
    -lbenchmark_main -lbenchmark -o ring
./ring --benchmark_filter=modulo_hidden --benchmark_repetitions=10 \
    --benchmark_min_time=0.1 2> /dev/null | cut -c 1-63
