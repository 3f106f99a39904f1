#ifndef RESULT
#define RESULT 7
#endif

int zero;

int main(void) {
  int result = RESULT;
  return result + zero;
}
