#include <stdexcept>
#include <thread>

int main() {
  std::thread([] { throw std::runtime_error("<b>no luck</b>"); }).detach();
  for (volatile bool spinning = true; spinning;) {
  }
}
