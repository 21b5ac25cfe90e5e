# One program, built four ways. It needs both GCC and Clang.
g++ -O2 lessons/ch11/transcripts/three-kinds.cpp && ./a.out
clang++ -O2 lessons/ch11/transcripts/three-kinds.cpp && ./a.out
clang++ -O0 lessons/ch11/transcripts/three-kinds.cpp && ./a.out
g++ -O2 -fwrapv -funsigned-char lessons/ch11/transcripts/three-kinds.cpp && ./a.out
