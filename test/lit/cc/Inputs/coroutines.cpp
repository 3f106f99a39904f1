// Each line of output depends on something that must not move across a suspension.
#include <coroutine>
#include <pthread.h>
#include <stdio.h>

struct Task {
  struct promise_type {
    int value = 0;
    std::coroutine_handle<> waiting = std::noop_coroutine();

    struct Transfer : std::suspend_always {
      auto await_suspend(std::coroutine_handle<promise_type> done) noexcept { return done.promise().waiting; }
    };
    Task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    Transfer final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(int next) { return value = next, std::suspend_always(); }
    void return_value(int last) { value = last; }
    void unhandled_exception() { value = -1; }
  };
  std::coroutine_handle<promise_type> handle;

  ~Task() { handle.destroy(); }
  int next() { return handle.resume(), handle.promise().value; }
  bool await_ready() { return false; }
  auto await_suspend(std::coroutine_handle<> caller) { return handle.promise().waiting = caller, handle; }
  int await_resume() { return handle.promise().value; }
};

struct Triple {
  long a, b, c;
};
struct Noisy {
  ~Noisy() { puts("destroyed"); }
};
thread_local int perThread;
int shared;

Task locals(Triple copy) {
  Noisy noisy;
  for (int round = 0;; round++) {
    int squares[20];
    for (int i = 0; i < 20; i++) squares[i] = i * i + round;
    co_yield copy.a++;
    co_yield squares[copy.c + round];
  }
}

Task sums(int* __restrict input) {
  for (int i = 0; i < 3; i++) {
    shared += *input;
    co_yield shared;
  }
  throw 0;
}

Task depth(int n) { co_return n == 0 ? 0 : 1 + co_await depth(n - 1); }

Task migrates() {
  perThread = 5;
  const pthread_t first = pthread_self();
  for (;;) co_yield perThread * 10 + (pthread_self() == first);
}

int main() {
  {
    Task task = locals({1, 2, 3});
    for (int i = 0; i < 4; i++) printf("%d ", task.next());
  }
  int input = 1;
  Task task = sums(&input);
  for (int i = 0; i < 4; i++, input *= 10, shared *= 2) printf("%d ", task.next());
  printf("%d\n", depth(300000).next());

  static Task moving = migrates();
  const auto step = [](void*) -> void* { return printf("%d\n", moving.next()), nullptr; };
  step(nullptr);
  pthread_t thread;
  pthread_create(&thread, nullptr, step, nullptr);
  pthread_join(thread, nullptr);
}
