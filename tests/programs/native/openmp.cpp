#include <omp.h>

#include <cstdio>

int main() {
  int sum = 0;
#pragma omp parallel num_threads(3) reduction(+ : sum)
  sum += omp_get_thread_num() + 1;
  std::printf("%d\n", sum);
}
