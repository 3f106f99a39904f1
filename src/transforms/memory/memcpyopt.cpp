// memcpyopt: shortens chains of copies, and gathers stores of zero into a memset.
//
//   memcpy(%tmp, %a, 32)        memcpy(%tmp, %a, 32)   ; dse removes it if %tmp is now unused
//   memcpy(%b, %tmp, 32)   =>   memcpy(%b, %a, 32)
//
// Each instruction is visited once, and the first of these steps that applies is taken:
// 1. A local that only ever holds a copy of a constant is replaced with that constant.
// 2. A copy of what was itself copied reads the original instead. A copy of filled memory becomes a fill,
//    and one of uninitialized memory a fill with undef, for which llc emits nothing.
// 3. A copy out of a temporary goes, if the temporary can be done without (temporaries.h).
// 4. A memmove between places that do not overlap becomes a memcpy.
// 5. A fill with undef of memory that is still uninitialized goes.
// 6. A run of stores of zero to neighbouring addresses becomes a memset.
// 7. A callee that only reads a copy is given the original (temporaries.h).
//
// Steps 1 to 3 need a constant size. A search for a write ends where paths join. Step 6 looks no further than
// the block.
#include "analysis/memory_dependence.h"
#include "analysis/pointer_uses.h"
#include "ir/effects.h"
#include "transforms/memory/temporaries.h"
#include "transforms/utils/bytes.h"

#include <climits>

namespace miniopt {
namespace {

// llc would turn a smaller memset back into the same stores.
constexpr size_t FewestStores = 4;
constexpr uint64_t FewestBytes = 16;

// The arguments of a copy or fill.
constexpr unsigned Destination = 0;
constexpr unsigned Source = 1;
constexpr unsigned Length = 2;

using Kind = MemoryDependence::Answer::Kind;
using Rounds = AliasAnalysis::Rounds;

Constant* zeroByte(Context& context) { return makeZero(context.intType(CHAR_BIT)); }

/// The constant variable that starts at the pointer, or null.
Variable* constantAt(Value* pointer) {
  const Address address(pointer);
  auto* variable = address.base->as<Variable>();
  if (!variable || !variable->isConstant) return nullptr;
  const bool isAtStart = address.offset == 0 && address.termCount == 0;
  return isAtStart ? variable : nullptr;
}

bool isConstantOfZeros(const Value* object) {
  const auto* variable = object->as<Variable>();
  if (!variable || !variable->isConstant) return false;
  return variable->definiteInitializer() && variable->initializer->isZero();
}

/// For a use that only reads. A function that is not the library's may count on any alignment.
bool needsNoAlignment(PointerUse use) {
  const Instruction* user = use.user();
  if (!user->isCall()) return alignmentOf(user) == 1;
  return builtinOf(user) != Builtin::None && !user->argumentHas(use.argumentIndex().value(), Attr::Align);
}

bool storesZero(const Instruction* store) {
  if (!store->is(Opcode::Store) || !store->isPlainAccess()) return false;
  const Type* type = store->accessType();
  // A fill writes only bytes, which is not enough for an `i1`, or for a pointer that is more than a number.
  return isZero(store->storedValue()) && type->hasKnownSize() && isReinterpretable(type->scalar());
}

/// Stores of zero that follow each other in memory and in the block.
struct ZeroRun {
  std::vector<Instruction*> stores;
  uint64_t size = 0;
};

ZeroRun findZeroRun(Instruction* first) {
  const Address start(first->address());
  ZeroRun run;
  for (Instruction* next = first; next; next = next->next()) {
    // These compute the next store's address.
    if (next->isAnyOf(Opcode::GetElementPtr, Opcode::BitCast)) continue;
    if (!storesZero(next)) break;
    if (Address(next->address()).distanceFrom(start) != static_cast<int64_t>(run.size)) break;
    run.size += next->accessType()->storeSize();
    run.stores.push_back(next);
  }
  return run;
}

/// A function that returns `bool` says whether it has replaced the copy.
class CopyOptimizer {
public:
  explicit CopyOptimizer(FunctionContext& context) : context_(context), vocabulary_(context.vocabulary) {}

  void visit(Instruction* instruction) {
    if (instruction->is(Opcode::Store)) return gatherZeroStores(instruction);
    if (!instruction->isCall()) return;
    const std::optional<Transfer> copy = Transfer::of(instruction);
    if (!copy) return passOriginals(instruction, aliases_, context_);
    if (copy->isFill()) return removeIfNeedless(*copy);
    if (copy->size) {
      if (useConstantDirectly(*copy)) return;
      if (readOriginal(*copy)) return;
      if (removeTemporary(*copy, aliases_, context_)) return;
    }
    turnMoveIntoCopy(*copy);
  }

private:
  /// Step 1.
  bool useConstantDirectly(const Transfer& copy) {
    Instruction* slot = Address(copy.destination()).base->as(Opcode::Alloca);
    if (!slot) return false;
    Variable* constant = constantAt(copy.source());
    if (!constant || !mayStandFor(constant, slot, copy)) return false;

    const bool isAligned = slot->alignment() != 0 && constant->alignment >= slot->alignment();
    std::vector<Instruction*> obsolete{copy.call};
    const auto suitsConstant = [&](PointerUse use) {
      if (use.isStep() || use.user() == copy.call) return true;
      if (use.marksLifetime()) {
        obsolete.push_back(use.user());
        return true;
      }
      const bool onlyReads = use.isPlainLoad() || use.isLentForReading();
      return onlyReads && (isAligned || needsNoAlignment(use));
    };
    if (!acceptsEveryUse(slot, suitsConstant)) return false;

    context_.done(slot, "{} only ever holds a copy of {}, which is read instead", slot, constant);
    context_.count("constant copies removed");
    for (Instruction* instruction : obsolete) instruction->erase();
    slot->replaceAndErase(constant);
    return true;
  }

  bool mayStandFor(Variable* constant, Instruction* slot, const Transfer& copy) const {
    if (constant->type() != slot->type() || vocabulary_.isRestricted()) return false;
    // The callee finds such an argument by its place on the stack.
    if (slot->hasFlag(flag::InAlloca)) return false;
    return copy.size == objectSize(slot) && copy.size == objectSize(constant);
  }

  /// Step 2.
  bool readOriginal(const Transfer& copy) {
    const Location read = Location::ofArgument(copy.call, Source);
    if (isConstantOfZeros(read.address.base)) return replaceWithFill(copy, zeroByte(copy.call->context()));

    MemoryDependence dependence(aliases_);
    const MemoryDependence::Answer writer = dependence.findWriter(copy.call, read);
    if (dependence.hasRunOut()) {
      context_.missed(copy.call, "the search for what wrote this copy's source ends after {} instructions",
                      MemoryDependence::UsualBudget);
    }
    if (writer.kind == Kind::Undefined)
      return replaceWithFill(copy, makeUndef(copy.call->context().intType(CHAR_BIT)));
    if (writer.kind == Kind::Zeroed) return replaceWithFill(copy, zeroByte(copy.call->context()));
    if (writer.kind != Kind::Holds) return false;
    const std::optional<Transfer> first = Transfer::of(writer.instruction);
    if (!first) return false;
    if (first->isFill()) return replaceWithFill(copy, first->source());

    Location original{Address(first->source()), read.size};
    original.address.offset += static_cast<int64_t>(writer.offset);
    if (dependence.mayBeWritten(original, first->call, copy.call)) return false;
    const Location written = Location::ofArgument(copy.call, Destination);
    const bool mayOverlap = aliases_.mayAlias(original, written, Rounds::Same);
    const Builtin kind = mayOverlap ? Builtin::MemMoveIntrinsic : Builtin::MemCpyIntrinsic;
    if (!vocabulary_.allows(kind) || (writer.offset != 0 && vocabulary_.isRestricted())) return false;
    Value* source = IRBuilder(copy.call).createOffset(first->source(), static_cast<int64_t>(writer.offset));
    return replace(copy, kind, source, alignmentAt(first->alignment(Source), writer.offset));
  }

  /// Step 5. Elsewhere such a fill is needed, since it turns poison into undef.
  void removeIfNeedless(const Transfer& fill) {
    if (!fill.source()->isUndefOrPoison()) return;
    const Location written = Location::ofArgument(fill.call, Destination);
    if (MemoryDependence(aliases_).findWriter(fill.call, written).kind != Kind::Undefined) return;
    context_.done(fill.call, "this write is removed, since it leaves the memory uninitialized");
    fill.call->erase();
  }

  /// Step 4.
  void turnMoveIntoCopy(const Transfer& copy) {
    if (copy.kind != Builtin::MemMoveIntrinsic) return;
    const Location written = Location::ofArgument(copy.call, Destination);
    const Location read = Location::ofArgument(copy.call, Source);
    if (aliases_.mayAlias(written, read, Rounds::Same)) return;
    replace(copy, Builtin::MemCpyIntrinsic, copy.source(), copy.alignment(Source));
  }

  /// Step 6.
  void gatherZeroStores(Instruction* first) {
    if (!storesZero(first) || !mayCreateFillIn(*first->function())) return;
    const ZeroRun run = findZeroRun(first);
    if (run.stores.size() < FewestStores || run.size < FewestBytes) return;
    // The first store's pointer may not be allowed to reach the bytes of the others.
    if (hasLimitedReach(first->address())) return;

    IRBuilder builder(first);
    Context& context = first->context();
    vocabulary_.createTransfer(builder, Builtin::MemSetIntrinsic, first->address(), zeroByte(context),
                               makeInt(context.indexType(), run.size), alignmentOf(first));
    context_.count("stores gathered into a memset", run.stores.size());
    for (Instruction* store : run.stores) store->erase();
  }

  bool mayCreateFillIn(const Function& function) const {
    return vocabulary_.allows(Builtin::MemSetIntrinsic) && !function.attributes().limitsBuiltins() &&
           function.context().layout().isKnown();
  }

  bool replaceWithFill(const Transfer& copy, Value* byte) {
    // A fill reads no memory, so only its destination limits the alignment.
    return replace(copy, Builtin::MemSetIntrinsic, byte, copy.alignment(Destination));
  }

  bool replace(const Transfer& copy, Builtin kind, Value* source, uint64_t sourceAlignment) {
    if (!vocabulary_.allows(kind)) return false;
    IRBuilder builder(copy.call);
    Instruction* call =
        vocabulary_.createTransfer(builder, kind, copy.destination(), source, copy.call->argument(Length),
                                   std::min(copy.alignment(Destination), sourceAlignment));
    context_.done(copy.call, "this copy now takes {} as its source", source);
    context_.count("copies shortened");
    copy.call->erase();
    if (kind == Builtin::MemSetIntrinsic) removeIfNeedless(*Transfer::of(call));
    return true;
  }

  FunctionContext& context_;
  const Vocabulary& vocabulary_;
  AliasAnalysis aliases_;
};

} // namespace

void runMemCpyOpt(Function&, FunctionContext& context) {
  CopyOptimizer optimizer(context);
  for (const Block* block : context.dominators().preorder())
    for (Instruction* instruction : block->instructions()) optimizer.visit(instruction);
}

} // namespace miniopt
