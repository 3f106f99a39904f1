int putchar(int);

static int square(int x) { return x * x; }

int sumOfSquares(int* items, int count) {
  int total = 0;
  for (int i = 0; i < count; i++) total += square(items[i]);
  return total;
}

int main(void) {
  int items[4] = {1, 2, 3, 4};
  int total = sumOfSquares(items, 4);
  putchar('0' + total / 10);
  putchar('0' + total % 10);
  putchar('\n');
  return 0;
}
