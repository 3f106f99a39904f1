// Virtual calls down an expression tree held by std::unique_ptr.
#include <algorithm>
#include <cstdio>
#include <functional>
#include <memory>
#include <random>

constexpr int rounds = 33000;

struct Node {
  virtual ~Node() = default;
  virtual unsigned evaluate(unsigned x) const = 0;
};

struct Constant final : Node {
  unsigned value;
  explicit Constant(unsigned value) : value(value) {}
  unsigned evaluate(unsigned) const override { return value; }
};

struct Variable final : Node {
  unsigned evaluate(unsigned x) const override { return x; }
};

template <class Op>
struct Binary final : Node {
  std::unique_ptr<Node> left, right;
  Binary(std::unique_ptr<Node> left, std::unique_ptr<Node> right)
      : left(std::move(left)), right(std::move(right)) {}
  unsigned evaluate(unsigned x) const override { return Op{}(left->evaluate(x), right->evaluate(x)); }
};

std::unique_ptr<Node> grow(std::minstd_rand& random, int depth) {
  if (depth == 0 && random() % 2 == 0) return std::make_unique<Variable>();
  if (depth == 0) return std::make_unique<Constant>(random());
  auto left = grow(random, depth - 1);
  auto right = grow(random, depth - 1);
  if (random() % 4 == 0)
    return std::make_unique<Binary<std::multiplies<>>>(std::move(left), std::move(right));
  return std::make_unique<Binary<std::plus<>>>(std::move(left), std::move(right));
}

int main() {
  std::minstd_rand random(17);
  const auto tree = grow(random, 8);
  unsigned checksum = 0;
  for (int round = 0; round < rounds; ++round)
    checksum = checksum * 31 + tree->evaluate(checksum / 3 + round);
  std::printf("%u\n", checksum);
}
