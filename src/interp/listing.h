// Where an instruction stands, in the IR and in the source that `-g` names, and how it reads.
#pragma once

#include "ir/function.h"

#include <filesystem>
#include <map>

namespace miniopt::interp {

/// A line of a file. The number is 0 if none is known.
struct Line {
  std::string file;
  unsigned number = 0;

  bool operator==(const Line&) const = default;
};

/// A field such as `name: "x"`, without its quotes and escapes. Empty if the node is null or lacks it.
std::string stringField(const MetadataNode* node, std::string_view key);
/// Where to look for a `!DIFile`: where it was compiled, then here, then beside the IR.
std::vector<std::filesystem::path> pathsOfSource(const MetadataNode* file, const std::filesystem::path& ir);

/// In the IR that was read. What a pass has made without a line has that of its function.
Line lineInIr(const Instruction* instruction);
/// By its `!dbg`.
Line lineInSource(const Instruction* instruction);
/// The number of the second if it has one, else of the first.
unsigned lineOf(const Instruction* instruction);
/// As in `sum.c:12`, by the same choice.
std::string describePlace(const Instruction* instruction);

/// On one line, and without its metadata.
std::string spellInstruction(const Instruction* instruction);
/// Control characters from the input must not reach the terminal.
std::string withoutControls(std::string_view text);

/// The files that debug information names, read when they are first needed.
class SourceFiles {
public:
  /// The lines of the instruction's source file; none if it cannot be read.
  const std::vector<std::string>& linesOf(const Instruction* instruction);
  /// As in `sum.c:12: total += i;`. Empty without a `!dbg`.
  std::string quote(const Instruction* instruction);

private:
  std::map<const MetadataNode*, std::vector<std::string>> files_;
};

} // namespace miniopt::interp
