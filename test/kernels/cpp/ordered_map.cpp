// Look-ups and updates in a std::map.
#include <cstdio>
#include <map>
#include <random>

constexpr int rounds = 370;

[[gnu::noinline]] unsigned probe(std::map<int, unsigned>& table, unsigned seed, int count) {
  unsigned total = 0;
  for (int i = 0; i < count; ++i) {
    seed = seed * 1664525 + 1013904223;
    const int key = seed >> 19;
    if (auto found = table.find(key); found != table.end()) total += ++found->second;
  }
  return total;
}

int main() {
  std::minstd_rand random(10);
  std::map<int, unsigned> table;
  for (int i = 0; i < 3000; ++i) table[random() % 8192] += i;
  unsigned checksum = 0;
  for (int round = 0; round < rounds; ++round)
    checksum = checksum * 31 + probe(table, checksum, table.size() * 2);
  std::printf("%u\n", checksum);
}
