# The real execution policies, with TBB (libtbb-dev on Debian) and then with it switched off.
g++ -std=c++20 -O2 lessons/ch08/transcripts/policies.cpp -ltbb -o with-tbb
./with-tbb for_each
./with-tbb together
g++ -std=c++20 -O2 -D_GLIBCXX_USE_TBB_PAR_BACKEND=0 \
  lessons/ch08/transcripts/policies.cpp -o without-tbb
./without-tbb for_each
