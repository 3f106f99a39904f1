// Vector arithmetic through expression templates, which should become one plain loop.
#include <cstdio>
#include <functional>
#include <random>
#include <vector>

constexpr int rounds = 86000;
volatile std::size_t length = 2000;

template <class Derived>
struct Expression {
  const Derived& self() const { return static_cast<const Derived&>(*this); }
};

template <class Op, class Left, class Right>
struct Binary : Expression<Binary<Op, Left, Right>> {
  const Left& left;
  const Right& right;
  Binary(const Left& left, const Right& right) : left(left), right(right) {}
  double operator[](std::size_t i) const { return Op{}(left[i], right[i]); }
};

template <class L, class R>
auto operator+(const Expression<L>& a, const Expression<R>& b) {
  return Binary<std::plus<>, L, R>(a.self(), b.self());
}
template <class L, class R>
auto operator*(const Expression<L>& a, const Expression<R>& b) {
  return Binary<std::multiplies<>, L, R>(a.self(), b.self());
}

struct Vector : Expression<Vector> {
  std::vector<double> items;
  explicit Vector(std::size_t size) : items(size) {}
  double operator[](std::size_t i) const { return items[i]; }
  template <class E>
  Vector& operator=(const Expression<E>& expression) {
    for (std::size_t i = 0; i < items.size(); ++i) items[i] = expression.self()[i];
    return *this;
  }
};

[[gnu::noinline]] void update(Vector& x, const Vector& a, const Vector& b, const Vector& c) {
  x = x + (a + b) * (a + c) + b * c;
}

int main() {
  std::minstd_rand random(7);
  const std::size_t n = length;
  Vector x(n), a(n), b(n), c(n);
  for (Vector* vector : {&a, &b, &c})
    for (double& item : vector->items) item = random() % 16;
  unsigned checksum = 0;
  for (int round = 0; round < rounds; ++round) {
    update(x, a, b, c);
    checksum = checksum * 31 + static_cast<long>(x[checksum % n]);
  }
  std::printf("%u\n", checksum);
}
