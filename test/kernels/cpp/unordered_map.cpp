// Counting in a std::unordered_map whose keys are structs with a hash of their own.
#include <cstdio>
#include <random>
#include <unordered_map>
#include <vector>

constexpr int rounds = 1400;

struct Cell {
  int x, y;
  bool operator==(const Cell&) const = default;
};

struct CellHash {
  std::size_t operator()(const Cell& cell) const noexcept { return std::hash<int>{}(cell.x) * 7919 ^ cell.y; }
};

using Counts = std::unordered_map<Cell, unsigned, CellHash>;

[[gnu::noinline]] unsigned tally(Counts& counts, const std::vector<Cell>& cells, int shift) {
  unsigned total = 0;
  for (const auto& [x, y] : cells) {
    total += ++counts[{x + shift, y}];
    total += counts.contains({y, x - 8});
  }
  return total;
}

int main() {
  std::minstd_rand random(14);
  std::vector<Cell> cells(4000);
  for (Cell& cell : cells) cell = {static_cast<int>(random() % 48), static_cast<int>(random() % 48)};
  Counts counts;
  unsigned checksum = 0;
  for (int round = 0; round < rounds; ++round) checksum = checksum * 31 + tally(counts, cells, checksum % 7);
  std::printf("%u %zu\n", checksum, counts.size());
}
