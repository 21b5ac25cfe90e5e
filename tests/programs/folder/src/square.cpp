#include <shapes/square.h>

int area(int side) {
  return side * side;
}
