# ThreadSanitizer's verdict on a relaxed hand-off that gives the right answer, and on the mended one.
cp lessons/ch05/transcripts/hand-off.cpp .
g++ -std=c++20 -O1 -g -fsanitize=thread -DSTORE=relaxed -DLOAD=relaxed hand-off.cpp
./a.out; echo "exit status $?"
g++ -std=c++20 -O1 -g -fsanitize=thread -DSTORE=release -DLOAD=acquire hand-off.cpp
./a.out; echo "exit status $?"
