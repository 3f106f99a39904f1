// std::sort of structs with a comparison written with std::tie.
#include <algorithm>
#include <cstdio>
#include <random>
#include <tuple>
#include <vector>

constexpr int rounds = 380;

struct Record {
  int group;
  unsigned score;
  long id;
  double weight;
};

[[gnu::noinline]] void rank(std::vector<Record>& records) {
  std::sort(records.begin(), records.end(), [](const Record& a, const Record& b) {
    return std::tie(a.group, b.score, a.id) < std::tie(b.group, a.score, b.id);
  });
}

int main() {
  std::minstd_rand random(12);
  std::vector<Record> records;
  for (long id = 0; id < 3000; ++id) records.push_back({0, 0, id, id * 0.5});
  unsigned checksum = 0;
  for (int round = 0; round < rounds; ++round) {
    for (Record& record : records) {
      record.group = random() % 16;
      record.score = (random() + checksum) % 1000;
    }
    rank(records);
    checksum = checksum * 31 + records[checksum % records.size()].id;
  }
  std::printf("%u\n", checksum);
}
