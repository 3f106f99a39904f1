// The edit distance of two std::strings, in a vector of vectors, with std::min of a list.
#include <algorithm>
#include <cstdio>
#include <numeric>
#include <random>
#include <string>
#include <vector>

constexpr int rounds = 1500;

using Table = std::vector<std::vector<int>>;

[[gnu::noinline]] int editDistance(const std::string& a, const std::string& b, Table& cost) {
  std::iota(cost[0].begin(), cost[0].end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    cost[i][0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j)
      cost[i][j] =
          std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + (a[i - 1] != b[j - 1])});
  }
  return cost[a.size()][b.size()];
}

int main() {
  std::minstd_rand random(18);
  std::string a(150, ' '), b(170, ' ');
  const auto letter = [&] { return "acgt"[random() % 4]; };
  std::generate(a.begin(), a.end(), letter);
  std::generate(b.begin(), b.end(), letter);
  Table cost(a.size() + 1, std::vector<int>(b.size() + 1));
  unsigned checksum = 0;
  for (int round = 0; round < rounds; ++round) {
    checksum = checksum * 31 + editDistance(a, b, cost);
    a[checksum % a.size()] = letter();
  }
  std::printf("%u\n", checksum);
}
