int main() {
  const unsigned long size = 4UL * 1024 * 1024 * 1024;
  return size == 0;
}
