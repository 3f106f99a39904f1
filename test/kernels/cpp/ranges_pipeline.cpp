// Pipelines of range views: filter, transform, take, iota and reverse.
#include <cstdio>
#include <random>
#include <ranges>
#include <vector>

constexpr int rounds = 22000;

[[gnu::noinline]] unsigned score(const std::vector<unsigned>& values, unsigned limit) {
  auto squares = values | std::views::filter([limit](unsigned x) { return x > limit; }) |
                 std::views::transform([](unsigned x) { return x * x; }) |
                 std::views::take(values.size() / 2);
  unsigned total = 0;
  for (unsigned square : squares) total += square;
  auto weighted = std::views::iota(0u, static_cast<unsigned>(values.size())) |
                  std::views::transform([&](unsigned i) { return values[i] ^ i; });
  for (unsigned term : weighted) total += term;
  for (unsigned value : values | std::views::drop(limit) | std::views::reverse) total += value >> 2;
  return total;
}

int main() {
  std::minstd_rand random(11);
  std::vector<unsigned> values(6000);
  for (auto& value : values) value = random() % 1000;
  unsigned checksum = 0;
  for (int round = 0; round < rounds; ++round) checksum = checksum * 31 + score(values, checksum % 61);
  std::printf("%u\n", checksum);
}
