// A sliding-window maximum kept in a std::deque of indices.
#include <cstdio>
#include <deque>
#include <random>
#include <vector>

constexpr int rounds = 430;

[[gnu::noinline]] unsigned sumOfMaxima(const std::vector<unsigned>& values, std::size_t width) {
  std::deque<std::size_t> window;
  unsigned total = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    while (!window.empty() && values[window.back()] <= values[i]) window.pop_back();
    window.push_back(i);
    if (window.front() + width <= i) window.pop_front();
    total += values[window.front()];
  }
  return total;
}

int main() {
  std::minstd_rand random(2);
  std::vector<unsigned> values(20000);
  for (auto& value : values) value = random() % 100000;
  unsigned checksum = 0;
  for (int round = 0; round < rounds; ++round)
    checksum = checksum * 31 + sumOfMaxima(values, 16 + checksum % 64);
  std::printf("%u\n", checksum);
}
