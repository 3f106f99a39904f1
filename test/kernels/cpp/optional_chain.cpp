// Small functions that return std::optional of a struct, chained in a walk over a grid.
#include <array>
#include <cstdio>
#include <optional>
#include <random>
#include <vector>

constexpr int rounds = 5400;
volatile int side = 100;

struct Point {
  int x, y;
};

struct Grid {
  int width;
  std::vector<unsigned char> cells;

  std::optional<unsigned> at(Point p) const {
    if (p.x < 0 || p.y < 0 || p.x >= width || p.y >= width) return std::nullopt;
    return cells[p.y * width + p.x];
  }

  std::optional<Point> step(Point from, unsigned direction) const {
    static constexpr std::array<Point, 4> moves{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
    const auto [dx, dy] = moves[direction % 4];
    const Point to{from.x + dx, from.y + dy};
    if (auto cell = at(to); cell && *cell > 8) return to;
    return std::nullopt;
  }
};

[[gnu::noinline]] unsigned walk(const Grid& grid, unsigned seed) {
  Point position{grid.width / 2, grid.width / 2};
  unsigned total = 0;
  for (int i = 0; i < 5000; ++i) {
    seed = seed * 1664525 + 1013904223;
    position = grid.step(position, seed >> 30).value_or(position);
    total += grid.at(position).value();
  }
  return total;
}

int main() {
  std::minstd_rand random(9);
  Grid grid{side, std::vector<unsigned char>(side * side)};
  for (auto& cell : grid.cells) cell = random() % 256;
  unsigned checksum = 0;
  for (int round = 0; round < rounds; ++round) checksum = checksum * 31 + walk(grid, checksum);
  std::printf("%u\n", checksum);
}
