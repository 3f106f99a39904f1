#include "analysis/aligned_allocation.h"

#include "analysis/pointer_uses.h"
#include "ir/function.h"

namespace miniopt {
namespace {

// Such a slot has two lifetime markers, a store, a call and a load, each perhaps with a cast.
constexpr unsigned MostUses = 12;

/// If the call fails, it leaves the slot as it was or sets it to null.
bool receivesAllocation(PointerUse use) {
  const Instruction* call = use.user();
  if (use.argumentIndex() != 0 || !isPlainCall(call) || call->argumentCount() != 3) return false;
  const Function* callee = call->directCallee();
  return callee && callee->isDeclaration() && callee->name() == "posix_memalign" && isLibraryCall(call);
}

} // namespace

bool fetchesAlignedAllocation(const Instruction* load) {
  const Value* address = load->address();
  if (const Instruction* cast = address->as(Opcode::BitCast)) address = cast->operand(0);
  const Instruction* slot = address->as(Opcode::Alloca);
  if (!slot || !load->isPlainAccess()) return false;

  unsigned uses = 0;
  bool isFilled = false;
  const auto keepsItUnique = [&](PointerUse use) {
    const Instruction* user = use.user();
    if (++uses > MostUses) return false;
    if (user->is(Opcode::BitCast)) return use.isStep();
    if (user == load || use.marksLifetime()) return true;
    if (use.isPlainStore()) return isZero(user->storedValue());
    isFilled = true;
    return receivesAllocation(use);
  };
  return acceptsEveryUse(slot, keepsItUnique) && isFilled;
}

} // namespace miniopt
