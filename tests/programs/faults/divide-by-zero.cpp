int main() {
  volatile int zero = 0;
  volatile int ten = 10;
  return ten / zero;
}
