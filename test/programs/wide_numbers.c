/* 128-bit integers, narrow ones that wrap, and vectors. */
#include <stdio.h>

typedef int Quad __attribute__((vector_size(16)));

static unsigned long long modularPower(unsigned long long base, unsigned exponent,
                                       unsigned long long modulus) {
  unsigned long long result = 1;
  for (; exponent; exponent >>= 1, base = (unsigned __int128)base * base % modulus)
    if (exponent & 1) result = (unsigned __int128)result * base % modulus;
  return result;
}

int main(void) {
  unsigned char byte = 200;
  short half = -300;
  Quad lanes = {1, 2, 3, 4};
  for (int round = 0; round < 3; ++round) {
    byte += 37;
    half = (short)(half * 41);
    lanes = lanes * lanes - round;
  }
  printf("%llu %d %d %d\n", modularPower(3, 1000, 0xFFFFFFFFFFFFFFC5), byte, half, lanes[1] + lanes[3]);
  return 0;
}
