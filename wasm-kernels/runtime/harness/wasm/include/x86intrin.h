// Most files that include this use only the SIMD intrinsics, which Emscripten can translate.
#pragma once

#include <immintrin.h>
