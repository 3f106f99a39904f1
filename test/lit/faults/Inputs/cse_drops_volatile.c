#include <signal.h>
#include <stdio.h>
#include <sys/time.h>
volatile sig_atomic_t flag;
int seen;
static void on_alarm(int s) { flag = 1; }
int main(void) {
  signal(SIGALRM, on_alarm);
  setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = 20000}, 0);
  do seen = flag;
  while (!seen);
  puts("done");
}
