#pragma once

#include "interp/values.h"

namespace miniopt::interp {

class Machine;
struct Object;

/// In the brackets of its kind, and cut short if it is long.
std::string spellMembers(const Type* type, FunctionRef<std::string(uint64_t)> spellMember);

/// What a watcher can see of a run. Frames count from the outermost, which is 0.
class Inspector {
public:
  explicit Inspector(Machine& machine) : machine_(machine) {}

  size_t depth() const;
  const Function& functionAt(size_t frame) const;
  /// What the frame is running; in a caller, that is the call.
  const Instruction* instructionAt(size_t frame) const;

  /// Null for a value that the frame has not computed, a global without a place, or an unsupported type.
  std::optional<std::vector<Cell>> cellsOf(const Value* value, size_t frame) const;
  /// Like `-3`, `1.5`, `poison`, `<@table+8>` or `{1, 2}`. Long aggregates are cut short.
  std::string spell(const Type* type, const Cell* cells) const;
  /// Of the innermost frame, unless another is given.
  std::string spell(const Value* value, std::optional<size_t> frame = {}) const;
  /// As in `@half(%x = 7)`.
  std::string spellFrame(size_t frame) const;
  std::string spellFrame(size_t frame, FunctionRef<std::string(const Argument*)> name) const;

  // These two throw the Stop that the program would get for the access.
  /// In quotes. Null unless that many bytes hold some text and then a zero.
  std::optional<std::string> spellText(uint64_t address, uint64_t size) const;
  /// Of a scalar.
  std::vector<Cell> load(const Type* type, uint64_t address) const;

  /// The bytes there, and which of their bits are unknown. Empty if they cannot be read.
  std::string snapshot(uint64_t address, uint64_t size) const;
  /// The alloca, global or call that made the object at that address, or null.
  const Value* makerOf(uint64_t address) const;
  /// A variable gets its place when it is first needed. This places those that refer to no other global.
  void placeVariables() const;

private:
  std::string spellScalar(const Type* type, const Cell* cells) const;
  std::string spellAddress(uint64_t address) const;
  std::string nameObject(const Object& object) const;

  Machine& machine_;
};

} // namespace miniopt::interp
