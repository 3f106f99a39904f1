// Eigen: products of dynamically sized matrices and vectors, with blocks and a transpose.
#include <Eigen/Core>
#include <cstdio>
#include <random>

constexpr int rounds = 38000;
volatile int order = 64;

[[gnu::noinline]] double step(const Eigen::MatrixXd& a, Eigen::VectorXd& x, Eigen::VectorXd& y) {
  const Eigen::Index half = x.size() / 2;
  y.noalias() = a * x;
  x.noalias() = a.transpose() * y;
  x.head(half) += a.col(1).tail(half);
  return x.dot(y);
}

int main() {
  // Small whole numbers keep every sum exact.
  std::minstd_rand random(3);
  const int n = order;
  Eigen::MatrixXd a(n, n);
  for (double& value : a.reshaped()) value = static_cast<int>(random() % 7) - 3;
  Eigen::VectorXd x = Eigen::VectorXd::Ones(n), y(n);
  unsigned checksum = 0;
  for (int round = 0; round < rounds; ++round) {
    checksum = checksum * 31 + static_cast<long>(step(a, x, y));
    x = x.unaryExpr([&](double value) -> double { return (static_cast<long>(value) + round) & 15; });
  }
  std::printf("%u\n", checksum);
}
