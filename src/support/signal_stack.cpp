#include "support/signal_stack.h"

#include <csignal>
#include <cstddef>

namespace miniopt {

void provideSignalStack() {
#ifndef MINIOPT_SANITIZED // A sanitizer provides its own.
  constexpr size_t Bytes = size_t{64} * 1024;
  // Never freed: all threads last as long as the process.
  thread_local char* memory = nullptr;
  if (memory) return;
  memory = new char[Bytes];
  const stack_t stack{.ss_sp = memory, .ss_flags = 0, .ss_size = Bytes};
  sigaltstack(&stack, nullptr);
#endif
}

} // namespace miniopt
