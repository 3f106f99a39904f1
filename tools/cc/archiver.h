// CMake takes the "miniopt-" of the compiler's name for a cross compiler's prefix, and for -flto it then
// insists on miniopt-llvm-ar and miniopt-llvm-ranlib. Under those names, this program is the usual archiver.
#pragma once

namespace miniopt::cc {

/// Returns only if the program was called by another name. `arguments` are those of `main`.
void becomeArchiverIfNamedSo(char** arguments);

} // namespace miniopt::cc
