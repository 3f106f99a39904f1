// The sieve of Eratosthenes on std::vector<bool>, through its proxy references and iterators.
#include <algorithm>
#include <cstdio>
#include <vector>

constexpr int rounds = 150;

[[gnu::noinline]] unsigned countPrimes(std::vector<bool>& isPrime, std::size_t limit) {
  isPrime.assign(limit, true);
  isPrime[0] = isPrime[1] = false;
  for (std::size_t i = 2; i * i < limit; ++i) {
    if (!isPrime[i]) continue;
    for (std::size_t multiple = i * i; multiple < limit; multiple += i) isPrime[multiple] = false;
  }
  return std::count(isPrime.begin(), isPrime.end(), true);
}

int main() {
  std::vector<bool> isPrime;
  unsigned checksum = 0;
  for (int round = 0; round < rounds; ++round)
    checksum = checksum * 31 + countPrimes(isPrime, 100000 + checksum % 1000);
  std::printf("%u\n", checksum);
}
