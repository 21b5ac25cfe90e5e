# How much code the specialised versions take, for more and more options. It needs Google Benchmark.
for n in 1 3 5; do \
    sed "s/kOptions = 5/kOptions = $n/" \
        wasm-kernels/ch10/template-dispatch/template-dispatch.cpp \
        | g++ -std=c++20 -O2 -Iwasm-kernels/runtime/harness/lab -x c++ -c - -o $n.o; done
nm -CS -t d 5.o | awk '/ tested/ { print "tested:", $2 + 0, "bytes" }'
for n in 1 3 5; do nm -CS -t d $n.o \
    | awk '/ specialised</ { n++; sum += $2 } END { print n, "versions:", sum, "bytes" }'; done
