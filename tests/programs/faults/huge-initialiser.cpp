// The compiler needs a pointer for each element, which is more memory than it can have.
int huge[600'000'000] = {[599'999'999] = 1};

int main() {
  return huge[5];
}
