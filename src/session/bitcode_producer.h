#pragma once

#include <string_view>

namespace miniopt {

/// Plain, or in the wrapper that Apple's targets use.
bool isBitcode(std::string_view bytes);
/// The major version of the LLVM that wrote it. 0 if it does not say, as Apple's and Zig's do not.
unsigned producerVersion(std::string_view bitcode);

} // namespace miniopt
