#pragma once

#include "analysis/address.h"
#include "support/hash_map.h"
#include "support/small_vector.h"

namespace miniopt {

class Loop;

/// The bytes that one access touches.
struct Location {
  /// Any bytes of the object, before the address or after it.
  static constexpr uint64_t AnySize = UINT64_MAX;

  Address address;
  uint64_t size = AnySize;
  const MetadataNode* typeTag = nullptr; ///< From `!tbaa`.

  /// Of a load or store.
  static Location of(const Instruction* access);
  /// What a call may reach through one pointer argument.
  static Location ofArgument(const Instruction* call, unsigned index);

  /// Where `inner` starts in this, if it lies wholly inside.
  std::optional<uint64_t> offsetOf(const Location& inner) const;
};

/// Whether two accesses can touch the same byte. It caches what it learns about escapes, so a pass that
/// uses it must not let more addresses escape.
class AliasAnalysis {
public:
  /// One SSA value can mean different things in different rounds of a cycle. `Same` promises that no value
  /// which either address is built from is computed anew between the two accesses.
  enum class Rounds : uint8_t { Same, Any };

  /// With a loop, `Rounds::Any` means any two rounds of one run of it.
  explicit AliasAnalysis(const Loop* scope = nullptr) : scope_(scope) {}

  bool mayAlias(const Location& first, const Location& second, Rounds rounds);
  /// `effect::Reads` and `effect::Writes`: what the instruction may do to the location.
  Effects accessTo(const Instruction* instruction, const Location& location, Rounds rounds);

  /// Whether the location is in memory of this function's own whose address no other code can have.
  bool isPrivate(const Location& location);
  /// For an alloca, a fresh allocation or a `noalias` parameter.
  bool escapes(const Value* object);

  using Objects = SmallVector<const Value*, 2>;
  /// All that the pointer may be derived from; empty if that is not known.
  Objects objectsOf(Value* pointer);

private:
  bool areDistinct(const Value* first, const Value* second);
  Effects accessByCall(const Instruction* call, const Location& location, Rounds rounds);

  const Loop* scope_;
  HashMap<const Value*, bool> escapes_;
  HashMap<const Value*, Objects> objects_;
};

/// Memory that comes into being in this call of the function, or that only this parameter reaches.
bool isFreshObject(const Value* object);
bool isConstantMemory(const Value* object);
/// Whether the call may run code of this module.
bool mayCallBack(const Instruction* call);
/// Whether the pointer, or one derived from it, may be stored, returned, or kept by a callee.
bool mayBeCaptured(const LocalValue* pointer);

} // namespace miniopt
