# Where wrapping still costs time. It needs Google Benchmark.
g++ -std=c++20 -O3 -falign-loops=64 lessons/ch11/transcripts/window.cpp \
  -lbenchmark_main -lbenchmark -o window
./window 2> /dev/null
