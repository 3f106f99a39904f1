// std::visit with overloaded lambdas on a vector of std::variant.
#include <cstdio>
#include <random>
#include <variant>
#include <vector>

constexpr int rounds = 17000;

struct Move {
  unsigned dx, dy;
};
struct Scale {
  unsigned factor;
};
struct Mirror {};
using Command = std::variant<Move, Scale, Mirror>;

template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};

[[gnu::noinline]] unsigned draw(const std::vector<Command>& commands, unsigned x) {
  unsigned y = 1;
  const auto move = [&](const Move& by) {
    x += by.dx;
    y += by.dy;
  };
  const auto scale = [&](Scale by) { x *= by.factor; };
  const auto mirror = [&](Mirror) { std::swap(x, y); };
  for (const Command& command : commands) std::visit(Overloaded{move, scale, mirror}, command);
  return x ^ (y >> 3);
}

int main() {
  std::minstd_rand random(15);
  std::vector<Command> commands;
  for (int i = 0; i < 3000; ++i) {
    const unsigned value = random();
    switch (value % 4) {
    case 0: commands.push_back(Scale{value | 1}); break;
    case 1: commands.push_back(Mirror{}); break;
    default: commands.push_back(Move{value % 100, value % 37});
    }
  }
  unsigned checksum = 0;
  for (int round = 0; round < rounds; ++round) checksum = checksum * 31 + draw(commands, checksum + round);
  std::printf("%u\n", checksum);
}
