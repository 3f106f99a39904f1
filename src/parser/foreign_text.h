// Names the cause when the input, or a character in it, is not LLVM IR at all.
#pragma once

#include "support/diagnostic.h"

#include <optional>

namespace miniopt {

/// For bitcode, C source, and files that are not UTF-8 text.
std::optional<Diagnostic> explainForeignFile(const Source& source, const Source::File& file);
/// For a character that starts no token.
Diagnostic explainStrayCharacter(const Source& source, SourceOffset offset);

} // namespace miniopt
