// memcpyopt: shortens chains of copies, and gathers stores of zero into a memset.
//
//   memcpy(%tmp, %a, 32)        memcpy(%tmp, %a, 32)   ; dse removes it if %tmp is now unused
//   memcpy(%b, %tmp, 32)   =>   memcpy(%b, %a, 32)
//
// A copy of filled memory becomes a fill, and a local that only ever holds a copy of a constant becomes that
// constant. It looks no further back than the start of a block.
#include "analysis/memory_dependence.h"
#include "analysis/pointer_uses.h"
#include "ir/effects.h"
#include "transforms/pass.h"

namespace miniopt {
namespace {

// llc would turn a smaller memset back into the same stores.
constexpr size_t FewestStores = 4;
constexpr uint64_t FewestBytes = 16;

using Rounds = AliasAnalysis::Rounds;

/// For a use that only reads. A function that is not the library's may count on any alignment.
bool needsNoAlignment(PointerUse use) {
  const Instruction* user = use.user();
  if (!user->isCall()) return alignmentOf(user) == 1;
  return builtinOf(user) != Builtin::None && !user->argumentHas(use.argumentIndex().value(), Attr::Align);
}

class CopyOptimizer {
public:
  explicit CopyOptimizer(FunctionContext& context) : context_(context), vocabulary_(context.vocabulary) {}

  bool visit(Instruction* instruction) {
    if (instruction->is(Opcode::Store)) return gatherZeroStores(instruction);
    const std::optional<Transfer> copy = Transfer::of(instruction);
    if (!copy || copy->isFill()) return false;
    if (copy->size && (useConstantDirectly(*copy) || forward(*copy))) return true;
    if (copy->kind != Builtin::MemMoveIntrinsic ||
        aliases_.mayAlias(Location::ofArgument(instruction, 0), Location::ofArgument(instruction, 1),
                          Rounds::Same))
      return false;
    return replace(*copy, Builtin::MemCpyIntrinsic, copy->source(), copy->alignment(1));
  }

private:
  bool replace(const Transfer& copy, Builtin kind, Value* source, uint64_t sourceAlignment) {
    if (!vocabulary_.allows(kind)) return false;
    IRBuilder builder(copy.call);
    vocabulary_.createTransfer(builder, kind, copy.destination(), source, copy.call->argument(2),
                               std::min(copy.alignment(0), sourceAlignment));
    context_.done(copy.call, "this copy now takes {} as its source", source);
    context_.count("copies shortened");
    copy.call->erase();
    return true;
  }

  bool forward(const Transfer& copy) {
    const Location read = Location::ofArgument(copy.call, 1);
    const auto* variable = read.address.base->as<Variable>();
    if (variable && variable->isConstant && variable->definiteInitializer() &&
        variable->initializer->isZero())
      return replace(copy, Builtin::MemSetIntrinsic, makeZero(copy.call->context().intType(8)), UINT64_MAX);
    MemoryDependence dependence(aliases_);
    dependence.startSearch();
    const MemoryDependence::Answer answer = dependence.scan(copy.call->previous(), read, nullptr);
    const std::optional<Transfer> first = answer.kind == MemoryDependence::Answer::Kind::Holds
                                              ? Transfer::of(answer.instruction)
                                              : std::nullopt;
    if (!first) return false;
    if (first->isFill()) return replace(copy, Builtin::MemSetIntrinsic, first->source(), UINT64_MAX);

    if (answer.offset != 0) return false;
    const Location origin = Location::ofArgument(first->call, 1);
    for (const Instruction* between = first->call; between != copy.call; between = between->next())
      if ((aliases_.accessTo(between, origin, Rounds::Same) & effect::Writes) != 0) return false;
    const bool mayOverlap = aliases_.mayAlias(origin, Location::ofArgument(copy.call, 0), Rounds::Same);
    return replace(copy, mayOverlap ? Builtin::MemMoveIntrinsic : Builtin::MemCpyIntrinsic, first->source(),
                   first->alignment(1));
  }

  bool useConstantDirectly(const Transfer& copy) {
    Instruction* slot = Address(copy.destination()).base->as(Opcode::Alloca);
    const Address source(copy.source());
    auto* constant = source.base->as<Variable>();
    if (!slot || !constant || !constant->isConstant || source.offset != 0 || source.termCount != 0 ||
        constant->type() != slot->type() || vocabulary_.isRestricted())
      return false;
    if (slot->hasFlag(flag::InAlloca)) return false;
    if (copy.size != objectSize(slot) || copy.size != objectSize(constant)) return false;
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

  /// Looks for stores of zero that follow this one in memory and in the block.
  bool gatherZeroStores(Instruction* first) {
    const auto storesZero = [](const Instruction* store) {
      return store->is(Opcode::Store) && store->isPlainAccess() && isZero(store->storedValue()) &&
             store->accessType()->hasKnownSize();
    };
    if (!storesZero(first) || !vocabulary_.allows(Builtin::MemSetIntrinsic) ||
        first->function()->attributes().limitsBuiltins() || !first->context().layout().isKnown())
      return false;
    const Address start(first->address());
    std::vector<Instruction*> run;
    uint64_t size = 0;
    for (Instruction* next = first; next; next = next->next()) {
      if (next->is(Opcode::GetElementPtr) || next->is(Opcode::BitCast)) continue;
      if (!storesZero(next) || Address(next->address()).distanceFrom(start) != static_cast<int64_t>(size))
        break;
      size += next->accessType()->storeSize();
      run.push_back(next);
    }
    if (run.size() < FewestStores || size < FewestBytes || hasLimitedReach(first->address())) return false;
    IRBuilder builder(first);
    Context& context = first->context();
    vocabulary_.createTransfer(builder, Builtin::MemSetIntrinsic, first->address(),
                               makeZero(context.intType(8)), makeInt(context.indexType(), size),
                               alignmentOf(first));
    context_.count("stores gathered into a memset", run.size());
    for (Instruction* store : run) store->erase();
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
