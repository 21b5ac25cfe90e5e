int main() {
  unsigned low, high;
  asm volatile("rdtsc" : "=a"(low), "=d"(high));
  return 0;
}
