// A libFuzzer target for the parser, linker, verifier and printer. scripts/fuzz builds and runs it.
#include "round_trip.h"

#include <cstdio>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chose the name.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string fault = miniopt::findRoundTripFault({reinterpret_cast<const char*>(data), size});
  if (fault.empty()) return 0;
  std::fprintf(stderr, "%s\n", fault.c_str());
  std::abort();
}
