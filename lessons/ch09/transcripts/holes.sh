# Fragmentation in glibc's allocator, by its own account.
g++ -std=c++20 -O2 lessons/ch09/transcripts/holes.cpp -o holes && ./holes
