# What is left of each benchmark. It needs Google Benchmark.
g++ -std=c++20 -O2 -g -Iwasm-kernels/runtime/harness/lab \
    wasm-kernels/ch02/vanishing-benchmark/vanishing-benchmark.cpp \
    -lbenchmark_main -lbenchmark -o hashes
./hashes --benchmark_min_time=0.1 2> /dev/null | cut -c 1-58
