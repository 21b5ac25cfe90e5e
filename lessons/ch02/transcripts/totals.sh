# Whole-program totals. It needs perf, and Google Benchmark for hotloop.h.
g++ -std=c++20 -O2 -Iwasm-kernels/runtime/harness/lab \
    lessons/ch02/transcripts/waits-then-works.cpp -lbenchmark -o job
time ./job
perf stat -e task-clock,context-switches,page-faults \
    -e cycles,instructions,branch-misses ./job
