#pragma once

#include "analysis/address.h"
#include "analysis/exposure.h"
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
  /// Types say that a load does not read a store. They do not let two stores change order, since a store may
  /// give memory a new type.
  bool isOnlyRead = false;
  bool isInvariant = false; ///< From `!invariant.load`.

  /// Of a load or store.
  static Location of(const Instruction* access);
  /// The same, with what the access promises of itself alone, so this cannot stand for others at the address.
  static Location promisedBy(const Instruction* access);
  /// What a call may reach through one pointer argument.
  static Location ofArgument(const Instruction* call, unsigned index);

  /// Where `inner` starts in this, if it lies wholly inside.
  std::optional<uint64_t> offsetOf(const Location& inner) const;
};

/// All that a pointer may be derived from. The search may give up, so each question says what holds then.
class Objects {
public:
  using List = std::span<const Value* const>;

  explicit Objects(SmallVector<const Value*, 2> found) : found_(std::move(found)) {}
  static Objects unknown() { return Objects({}); }

  /// Nothing if they are not known.
  std::optional<List> list() const { return found_.empty() ? std::nullopt : std::optional<List>(found_); }
  /// False if they are not known.
  template <class Predicate>
  bool certainlyAll(const Predicate& holds) const {
    return !found_.empty() && std::ranges::all_of(found_, holds);
  }
  /// True if they are not known.
  template <class Predicate>
  bool possiblyAny(const Predicate& holds) const {
    return found_.empty() || std::ranges::any_of(found_, holds);
  }

private:
  SmallVector<const Value*, 2> found_;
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
  /// The same for a load or store whose own location, `accessed`, is at hand.
  Effects accessTo(const Instruction* access, const Location& accessed, const Location& location,
                   Rounds rounds);

  /// Whether the location is in memory of this function's own whose address no other code can have.
  bool isPrivate(const Location& location);
  /// Whether no other code can reach the location yet, when `point` has run.
  bool isPrivateAt(const Location& location, const Instruction* point);
  /// For an alloca, a fresh allocation or a `noalias` parameter.
  bool escapes(const Value* object);

  Objects objectsOf(Value* pointer);

private:
  bool mayReach(const Location& first, Effects how, const Location& second, Rounds rounds);
  bool cannotReach(const Value* pointer, Effects how, const Value* object);
  Effects accessWithoutArguments(const Instruction* call, const Value* object, const Location& location);
  Effects accessByCall(const Instruction* call, const Location& location, Rounds rounds);

  const Loop* scope_;
  HashMap<const Value*, bool> escapes_;
  HashMap<const Value*, Objects> objects_;
  Exposures exposures_;
};

/// Memory that comes into being in this call of the function, or that only this parameter reaches.
bool isFreshObject(const Value* object);
bool isConstantMemory(const Value* object);
/// Whether the call may run code of this module.
bool mayCallBack(const Instruction* call);
/// The same, or the call may wait for, or hand over to, another thread that does.
bool mayLetModuleRun(const Instruction* call);
/// Whether the pointer, or one derived from it, may be stored, returned, or kept by a callee.
bool mayBeCaptured(const LocalValue* pointer);

} // namespace miniopt
