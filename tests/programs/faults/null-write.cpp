int main() {
  volatile int* volatile nowhere = nullptr;
  *nowhere = 1;
}
