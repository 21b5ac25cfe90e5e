// Linked from the archive only when the program has no main of its own.
#include "benchmark/registration.h"

BENCHMARK_MAIN();
