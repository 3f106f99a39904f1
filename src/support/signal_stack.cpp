#include "support/signal_stack.h"

#include <csignal>
#include <memory>

namespace miniopt {

void provideSignalStack() {
#ifndef MINIOPT_SANITIZED // A sanitizer provides its own.
  constexpr size_t Bytes = size_t{64} * 1024;
  thread_local std::unique_ptr<char[]> memory;
  if (memory) return;
  memory = std::make_unique_for_overwrite<char[]>(Bytes);
  const stack_t stack{.ss_sp = memory.get(), .ss_flags = 0, .ss_size = Bytes};
  sigaltstack(&stack, nullptr);
#endif
}

} // namespace miniopt
