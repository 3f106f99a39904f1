#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
extern int post(sem_t*) __asm__("sem_post") __attribute__((leaf));
extern int wait_(sem_t*) __asm__("sem_wait") __attribute__((leaf));
static int shared;
sem_t go, done;
static void* worker(void* p) {
  wait_(&go);
  shared = 2;
  post(&done);
  return 0;
}
int main(void) {
  pthread_t t;
  sem_init(&go, 0, 0);
  sem_init(&done, 0, 0);
  pthread_create(&t, 0, worker, 0);
  shared = 1;
  post(&go);
  wait_(&done);
  printf("%d\n", shared);
}
