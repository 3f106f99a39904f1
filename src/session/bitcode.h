// Bitcode is read and written by LLVM's own llvm-dis and llvm-as.
#pragma once

#include "ir/dialect.h"
#include "support/source.h"

namespace miniopt {

/// The programs to run. For an empty one, MINIOPT_LLVM_DIS or MINIOPT_LLVM_AS names it, or else a fitting
/// version is looked for on PATH.
struct BitcodeTools {
  std::string disassembler;
  std::string assembler;
};

/// The text of one file that may be bitcode. Without any llvm-dis it stays as it is, for the parser to
/// explain. Throws FileError if llvm-dis refuses it.
Source asText(Source file, const BitcodeTools& tools = {});

struct Bitcode {
  std::string bytes;
  /// Empty, unless the module's own LLVM is known, and is too old to read these bytes.
  std::string warning;
};

/// `text` is a module in that dialect. Throws FileError.
Bitcode assemble(std::string_view text, const Dialect& dialect, const BitcodeTools& tools = {});

} // namespace miniopt
