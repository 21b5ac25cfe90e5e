# From a hot function to its instructions. It needs perf and Google Benchmark.
g++ -std=c++20 -O2 -g -Iwasm-kernels/runtime/harness/lab \
    wasm-kernels/ch02/substring-sort/substring-sort.cpp \
    -lbenchmark_main -lbenchmark -o suffixes
perf record -e cpu-clock -F 2000 ./suffixes --benchmark_filter=^checked > /dev/null 2>&1
perf report --stdio -q -n --sort symbol --percent-limit 0.3 \
    | sed -f lessons/ch02/transcripts/short-names.sed
perf annotate --stdio --no-source -M intel checked \
    | grep -E '^ +[0-9]+\.[0-9]+ +:' | grep -v nop | sed 's/ <.*//'
