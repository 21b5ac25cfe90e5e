# The whole image, up to a thread for each of its rows. GCC 12 vectorises this loop only at -O3.
g++ -std=c++20 -O3 -pthread lessons/ch13/transcripts/whole-image.cpp -o whole-image
./whole-image
