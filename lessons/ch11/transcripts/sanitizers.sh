# What UBSan reports, what it costs, and what it misses. It needs Google Benchmark.
# The sanitizers print the sources' paths, so two are compiled from copies with short ones.
install -Dm 644 -t ch11 wasm-kernels/ch11/ubsan/ubsan.cpp \
  && install -Dm 644 -t tools/ch11 lessons/ch11/transcripts/blind-spot.cpp
g++ -std=c++20 -O2 -fsanitize=undefined -fno-sanitize-recover=all \
  -Iwasm-kernels/runtime/harness/lab \
  ch11/ubsan.cpp -lbenchmark_main -lbenchmark -o accounts
./accounts 2>&1 | grep 'runtime error'
g++ -std=c++20 -O3 -falign-loops=64 lessons/ch11/transcripts/window.cpp \
  -lbenchmark_main -lbenchmark && ./a.out 2> /dev/null | grep '<int>'
g++ -std=c++20 -O3 -falign-loops=64 -fsanitize=undefined \
  lessons/ch11/transcripts/window.cpp \
  -lbenchmark_main -lbenchmark && ./a.out 2> /dev/null | grep '<int>'
g++ -g -fsanitize=undefined tools/ch11/blind-spot.cpp && ./a.out
g++ -g -fsanitize=address tools/ch11/blind-spot.cpp && ./a.out 2>&1 | grep SUMMARY
