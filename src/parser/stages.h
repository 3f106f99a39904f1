// The stages of `parseModule`, for the linker, which has work of its own between them.
#pragma once

#include "parser/symbols.h"

namespace miniopt {

/// The first pass over one file. Several files may be read at once, each into its own outline.
void readOutline(Symbols& symbols, Findings& findings);
/// The second pass, over what the files have in `deferred`, on all threads. It adds to `findings`.
void readDeferredPieces(std::span<Symbols* const> files, std::deque<Findings>& findings, BodyCheck checkBody);
/// The dialect of one file, from its outline and all that was found in it.
Dialect inferDialect(const Module& outline, std::span<const Findings* const> findings);
/// Reports what was found, and does what needs every body. The module must have its dialect.
void finishReading(Module& module, const ParseOptions& options, const std::deque<Findings>& findings,
                   Diagnostics& diagnostics);

} // namespace miniopt
