// Eigen: fixed-size matrices and vectors that move a cloud of points and bound it.
#include <Eigen/Core>
#include <cstdio>
#include <random>
#include <vector>

constexpr int rounds = 10000;

[[gnu::noinline]] float move(std::vector<Eigen::Vector3f>& points, const Eigen::Matrix3f& rotation,
                             const Eigen::Vector3f& shift) {
  Eigen::Vector3f low = Eigen::Vector3f::Zero(), high = Eigen::Vector3f::Zero();
  for (auto& point : points) {
    point = rotation * point + shift;
    low = low.cwiseMin(point);
    high = high.cwiseMax(point);
  }
  return (high - low).sum() + points.front().x();
}

int main() {
  // Whole coordinates and quarter turns keep every value exact.
  std::minstd_rand random(4);
  std::vector<Eigen::Vector3f> points(2000);
  for (auto& point : points)
    for (float& coordinate : point) coordinate = random() % 1000;
  Eigen::Matrix3f turn, rotation = Eigen::Matrix3f::Identity();
  turn << 0, -1, 0, 0, 0, 1, 1, 0, 0;
  unsigned checksum = 0;
  for (int round = 0; round < rounds; ++round) {
    rotation = turn * rotation;
    const Eigen::Vector3f shift(checksum % 3, checksum % 5, -1);
    checksum = checksum * 31 + static_cast<int>(move(points, rotation, shift));
  }
  std::printf("%u\n", checksum);
}
