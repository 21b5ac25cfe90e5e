// libc++ ships std::string, and std::sort of numbers, already compiled, where no hook could see
// them. This file is instrumented like the user's, and its copies are linked in their place.
#include <algorithm>
#include <functional>
#include <string>

template class std::basic_string<char>;

template <class Compare, class Iterator>
void std::__sort(Iterator first, Iterator last, Compare) {
  std::ranges::less less;
  std::__sort_dispatch<std::_ClassicAlgPolicy, Iterator, std::ranges::less>(first, last, less);
}

template <class Number>
using Less = std::__less<Number>&;

template void std::__sort<Less<int>>(int*, int*, Less<int>);
template void std::__sort<Less<unsigned>>(unsigned*, unsigned*, Less<unsigned>);
template void std::__sort<Less<long>>(long*, long*, Less<long>);
template void std::__sort<Less<unsigned long>>(unsigned long*, unsigned long*, Less<unsigned long>);
template void std::__sort<Less<int64_t>>(int64_t*, int64_t*, Less<int64_t>);
template void std::__sort<Less<uint64_t>>(uint64_t*, uint64_t*, Less<uint64_t>);
template void std::__sort<Less<float>>(float*, float*, Less<float>);
template void std::__sort<Less<double>>(double*, double*, Less<double>);
