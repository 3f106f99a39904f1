// A chain of STL algorithms on a vector: transform, erase_if, unique, reverse and inner_product.
#include <algorithm>
#include <cstdio>
#include <iterator>
#include <numeric>
#include <random>
#include <vector>

constexpr int rounds = 4300;

[[gnu::noinline]] unsigned clean(const std::vector<unsigned>& input, std::vector<unsigned>& work,
                                 unsigned salt) {
  work.clear();
  std::transform(input.begin(), input.end(), std::back_inserter(work),
                 [salt](unsigned x) { return (x ^ salt) >> 4; });
  std::erase_if(work, [](unsigned x) { return x % 32 == 0; });
  work.erase(std::unique(work.begin(), work.end()), work.end());
  std::reverse(work.begin(), work.end());
  std::partial_sum(work.begin(), work.end(), work.begin());
  return std::inner_product(work.begin(), work.end(), input.begin(), 0u);
}

int main() {
  std::minstd_rand random(6);
  std::vector<unsigned> input(6000), work;
  for (auto& value : input) value = random() % 4096;
  unsigned checksum = 0;
  for (int round = 0; round < rounds; ++round)
    checksum = checksum * 31 + clean(input, work, checksum + round);
  std::printf("%u\n", checksum);
}
