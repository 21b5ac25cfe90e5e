g++ -std=c++20 -O2 lessons/ch04/transcripts/shop.cpp -o together
g++ -std=c++20 -O2 lessons/ch04/transcripts/shop.cpp -o split -DSPLIT
perf record -q -e cpu-clock:u ./together > /dev/null
perf report --stdio -q --sort symbol | grep -o '.*Shop::[a-z_]*'
valgrind --tool=cachegrind --cache-sim=yes --LL=8388608,16,64 ./together 2>&1 \
  | grep -E 'I +refs|D +refs|D1 +misses|LLd misses' | cut -d' ' -f2-
valgrind --tool=cachegrind --cache-sim=yes --LL=8388608,16,64 ./split 2>&1 \
  | grep -E 'I +refs|D +refs|D1 +misses|LLd misses' | cut -d' ' -f2-
