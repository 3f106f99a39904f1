// std::lower_bound and std::upper_bound on a sorted vector.
#include <algorithm>
#include <cstdio>
#include <random>
#include <span>
#include <vector>

constexpr int rounds = 330;

[[gnu::noinline]] unsigned countNear(const std::vector<int>& sorted, std::span<const int> queries,
                                     int radius) {
  unsigned total = 0;
  for (int query : queries) {
    auto first = std::lower_bound(sorted.begin(), sorted.end(), query - radius);
    auto last = std::upper_bound(first, sorted.end(), query + radius);
    total += std::distance(first, last);
  }
  return total;
}

int main() {
  std::minstd_rand random(1);
  std::vector<int> sorted(8000), queries(4000);
  int value = 0;
  std::generate(sorted.begin(), sorted.end(), [&] { return value += random() % 20; });
  std::generate(queries.begin(), queries.end(), [&] { return random() % value; });
  unsigned checksum = 0;
  for (int round = 0; round < rounds; ++round)
    checksum = checksum * 31 + countNear(sorted, queries, checksum % 97);
  std::printf("%u\n", checksum);
}
