/* A small program with an inlined call, nested loops, and a load that cannot be hoisted. */
int printf(const char* format, ...);

static int square(int x) { return x * x; }

int sumOfSquares(const int* items, int count) {
  int sum = 0;
  for (int i = 0; i < count; ++i) {
    if (items[i] < 0) continue;
    sum += square(items[i]);
  }
  return sum;
}

void scale(int* rows, const int* factor, int height, int width) {
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) rows[y * width + x] *= *factor;
  }
}

int main(int count, char** arguments) {
  int items[4] = {1, -2, 3, 4};
  scale(items, &count, 2, 2);
  printf("%d <b>%s</b>\n", sumOfSquares(items, count), arguments[0]);
  return 0;
}
