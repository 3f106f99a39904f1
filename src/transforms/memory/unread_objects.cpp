// Step 1 of dse: an object that is written, and perhaps freed, but never read.
//
//   %p = call ptr @allocate(i64 8)
//   %failed = icmp eq ptr %p, null
//   br i1 %failed, ...                 =>   br i1 false, ...
//   store i64 1, ptr %p
//   call void @release(ptr %p)
//
// An allocation that is left out cannot fail. The C library's stay if they are tested, since programs ask
// `malloc` how much memory there is, and `aligned_alloc` whether it supports an alignment.
#include "transforms/memory/unread_objects.h"

#include "analysis/address.h"
#include "analysis/allocation.h"
#include "analysis/pointer_uses.h"
#include "analysis/value_ranges.h"
#include "transforms/utils/control_flow.h"

namespace miniopt {
namespace {

bool asksWhetherItFailed(const Instruction* user, const Instruction* object, std::string_view family) {
  if (!isEquality(user->predicate())) return false; // Only an `icmp` has such a predicate.
  const bool comparesWithNull = user->operand(0) == object && isZero(user->operand(1));
  const bool isOfCLibrary = builtinOf(object) != Builtin::None || family == "malloc";
  return comparesWithNull && !isOfCLibrary && !mayUseNull(*object->function());
}

bool isNeedless(PointerUse use, Instruction* object, std::string_view family) {
  const Instruction* user = use.user();
  if (use.isStep() || use.onlyWrites() || use.marksLifetime()) return true;
  // The object's own address, stored in it.
  if (user->is(Opcode::Store)) return user->isPlainAccess() && underlyingObject(user->address()) == object;
  if (const std::optional<Release> release = Release::of(user))
    return release->pointer == use.use().get() && release->family == family && user->isUnused();
  return asksWhetherItFailed(user, object, family);
}

} // namespace

void removeIfUnread(Instruction* object, const Journal& journal) {
  const std::optional<Allocation> allocation = Allocation::of(object);
  std::vector<Instruction*> steps;
  std::vector<Instruction*> others;
  const auto canGo = [&](PointerUse use) {
    (use.isStep() ? steps : others).push_back(use.user());
    return isNeedless(use, object, allocation ? allocation->family : "");
  };
  if (!acceptsEveryUse(object, canGo)) return;

  journal.done(object, "{} is removed, since nothing reads it", object);
  for (Instruction* user : others) {
    if (user->isErased()) continue;
    if (user->is(Opcode::ICmp))
      user->replaceAndErase(makeBool(user->context(), user->predicate() == Predicate::Ne));
    else
      user->erase();
  }
  for (size_t index = steps.size(); index-- > 0;) steps[index]->erase();
  if (object->is(Opcode::Invoke)) {
    const Block* block = object->block();
    replaceInvokeWithCall(object);
    object = block->terminator()->previous();
  }
  object->erase();
}

} // namespace miniopt
