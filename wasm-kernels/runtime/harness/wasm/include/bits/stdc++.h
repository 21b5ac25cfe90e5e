// GCC's everything-header, for files that were written against it.
#pragma once

#include <hotloop_prelude.h>

#include <bit>
#include <bitset>
#include <cassert>
#include <cctype>
#include <cfloat>
#include <charconv>
#include <climits>
#include <complex>
#include <ctime>
#include <forward_list>
#include <fstream>
#include <future>
#include <iomanip>
#include <iterator>
#include <queue>
#include <ranges>
#include <shared_mutex>
#include <sstream>
#include <stack>
#include <stdexcept>
#include <tuple>
#include <valarray>
#include <variant>
