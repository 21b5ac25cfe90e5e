# Returning an object: as usual, with optional elision switched off, and with no copy or move.
g++ -std=c++20 -O0 lessons/ch09/transcripts/elision.cpp -o usual && ./usual
g++ -std=c++20 -O0 -fno-elide-constructors lessons/ch09/transcripts/elision.cpp \
  -o strict && ./strict
g++ -std=c++20 -fsyntax-only -DPINNED lessons/ch09/transcripts/elision.cpp 2>&1 \
  | grep -E 'In function|error'
