template <int kDepth>
constexpr int kEndless = kEndless<kDepth + 1>;

int main() {
  return kEndless<0>;
}
