// Eigen: coefficient-wise array expressions over segments, with clamping and a reduction.
#include <Eigen/Core>
#include <cstdio>
#include <random>

constexpr int rounds = 28000;
volatile int length = 4000;

[[gnu::noinline]] float step(const Eigen::ArrayXf& now, Eigen::ArrayXf& before) {
  const Eigen::Index inner = now.size() - 2;
  before.segment(1, inner) =
      (now.head(inner) + now.tail(inner) - before.segment(1, inner)).min(40.0f).max(-40.0f);
  return (before - now).abs().sum();
}

int main() {
  // Small whole numbers keep every sum exact.
  std::minstd_rand random(5);
  const int n = length;
  Eigen::ArrayXf now(n), before = Eigen::ArrayXf::Zero(n);
  for (float& value : now) value = random() % 16;
  unsigned checksum = 0;
  for (int round = 0; round < rounds; ++round) {
    checksum = checksum * 31 + static_cast<unsigned>(step(now, before));
    now.swap(before);
    now(checksum % n) = round % 32;
  }
  std::printf("%u\n", checksum);
}
