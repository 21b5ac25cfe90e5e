#include <emscripten.h>

int main() {
  EM_ASM(postMessage("escaped"));
}
