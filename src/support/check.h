#pragma once

#include <stdexcept>
#include <string>

namespace miniopt {

/// miniopt's own fault, as opposed to the input's.
struct InternalError : std::logic_error {
  using std::logic_error::logic_error;
};

/// Some pass has made IR that the verifier rejects.
struct InvalidResult : InternalError {
  explicit InvalidResult(const std::string& fault) : InternalError("the result is not valid IR: " + fault) {}
};

[[noreturn]] void failCheck(const char* condition, const char* file, int line);

} // namespace miniopt

/// Stays on in release builds: stopping is better than miscompiling.
#define MINIOPT_CHECK(condition)                                                                             \
  ((condition) ? void() : ::miniopt::failCheck(#condition, __FILE_NAME__, __LINE__))
