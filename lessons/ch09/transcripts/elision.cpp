// An object that says what happens to it, returned in several ways.
#include <cstdio>

struct Loud {
  Loud() { say("made"); }
#ifdef PINNED
  Loud(const Loud&) = delete;
  Loud(Loud&&) = delete;
#else
  Loud(const Loud&) { say("copied"); }
  Loud(Loud&&) noexcept { say("moved"); }
#endif
  ~Loud() { say("destroyed"); }

  void say(const char* what) const {
    std::printf("  %-9s at %p\n", what,
                static_cast<const void*>(this));
  }
};

Loud unnamed() {
  return Loud();
}

Loud named() {
  Loud local;
  return local;
}

int main() {
  std::puts("unnamed");
  unnamed().say("received");
  std::puts("named");
  named().say("received");
}
