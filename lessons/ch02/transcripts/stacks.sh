# A profile with call stacks. It needs perf and Google Benchmark.
g++ -std=c++20 -O2 -g -Iwasm-kernels/runtime/harness/lab \
    wasm-kernels/ch02/call-graph/call-graph.cpp \
    -lbenchmark_main -lbenchmark -o books
perf record -e cpu-clock -F 1000 --call-graph dwarf \
    ./books --benchmark_filter=original --benchmark_min_time=1 > /dev/null 2>&1
perf report --stdio -q --no-inline -g none --sort symbol --percent-limit 10 \
    | sed -f lessons/ch02/transcripts/short-names.sed
perf report --stdio -q --no-inline --no-children --sort comm -g folded,0,caller,count \
    | sed -f lessons/ch02/transcripts/short-names.sed
