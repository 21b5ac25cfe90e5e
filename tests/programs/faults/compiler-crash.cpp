// Clang's own way of asking for a crash.
#pragma clang __debug crash

int main() {}
