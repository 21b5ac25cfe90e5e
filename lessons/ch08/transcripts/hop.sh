# One function, two threads, and nothing for ThreadSanitizer to report.
g++ -std=c++20 -O1 -g -fsanitize=thread lessons/ch08/transcripts/hop.cpp -o hop
./hop
