// Mostly array accesses. It uses no library, which lli's interpreter can hardly call.
enum { Side = 90, Limit = 400000 };

static int a[Side][Side], b[Side][Side], c[Side][Side];
static char isComposite[Limit];

int main(void) {
  for (int i = 0; i < Side; i++)
    for (int j = 0; j < Side; j++) {
      a[i][j] = i + j;
      b[i][j] = i - j;
    }
  for (int i = 0; i < Side; i++)
    for (int j = 0; j < Side; j++)
      for (int k = 0; k < Side; k++) c[i][j] += a[i][k] * b[k][j];

  int primes = 0;
  for (int i = 2; i < Limit; i++) {
    if (isComposite[i]) continue;
    primes++;
    for (int j = 2 * i; j < Limit; j += i) isComposite[j] = 1;
  }
  return (primes + c[7][3]) % 61;
}
