// Step 6 of sroa: a choice among addresses becomes a choice among what they hold.
//
//   left:                                        left:  memcpy(%chosen, %a, 16)
//   right:                                  =>   right: memcpy(%chosen, %b, 16)
//   %p = phi [ %a, %left ], [ %b, %right ]
//   memcpy(%result, %p, 16)                      memcpy(%result, %chosen, 16)
//
// 1. List the loads and copies that read through the choice, at constant offsets. It must have no other use.
// 2. For a select, each load becomes two loads and a select, if neither load can fault.
// 3. For a phi, each predecessor copies the bytes that are read into a new slot, which takes the phi's place.
//    No copy may fault, and nothing may write those bytes between the phi and a read. The next round of sroa
//    turns the copies into loads, and the slot into phis.
#include "transforms/memory/choices.h"

#include "analysis/alias.h"
#include "analysis/definedness.h"
#include "analysis/pointer_uses.h"
#include "transforms/utils/bytes.h"

namespace miniopt {
namespace {

// The copies stay if the slots cannot be split after all, so they must be few and short.
constexpr unsigned MostEntries = 16;
constexpr size_t MostReads = 64;
constexpr uint64_t MostBytes = 128;
// In instructions, from the reads back to the phi.
constexpr unsigned LongestSearch = 300;

struct Read {
  Instruction* instruction;
  uint64_t begin;
  uint64_t end;
  uint64_t alignment;
};

struct Reads {
  std::vector<Read> all;
  std::vector<Instruction*> steps; ///< Each before its users.
};

std::optional<Read> asRead(PointerUse use, const Instruction* choice) {
  const Address address(use.use().get());
  const auto begin = static_cast<uint64_t>(address.offset);
  if (address.base != choice || address.termCount != 0 || begin >= MostBytes) return std::nullopt;
  Instruction* user = use.user();
  if (use.isPlainLoad() && user->type()->hasKnownSize())
    return Read{user, begin, begin + user->type()->storeSize(), alignmentOf(user)};
  const std::optional<Transfer> copy = use.isCopySource() ? Transfer::of(user) : std::nullopt;
  if (!copy || copy.value().size.value_or(0) == 0) return std::nullopt;
  return Read{user, begin, begin + *copy->size, copy->alignment(1)};
}

/// Step 1.
std::optional<Reads> findReads(const Instruction* choice) {
  Reads reads;
  const bool onlyReads = acceptsEveryUse(choice, [&](PointerUse use) {
    if (use.isStep()) {
      reads.steps.push_back(use.user());
      return true;
    }
    const std::optional<Read> read = asRead(use, choice);
    if (!read || read.value().begin % read->alignment != 0) return false;
    reads.all.push_back(*read);
    return reads.all.size() <= MostReads;
  });
  return onlyReads ? std::optional(std::move(reads)) : std::nullopt;
}

bool canLoadFrom(Value* arm, const Read& read) {
  if (!read.instruction->is(Opcode::Load)) return false;
  if (read.begin == 0) return isReadableAt(arm, read.instruction);
  return isAlwaysReadable(arm, read.instruction) && objectSize(arm) >= read.end;
}

/// Step 2.
bool selectAmongLoads(Instruction* select, const Reads& reads, const Vocabulary& vocabulary) {
  for (const Read& read : reads.all)
    if (!canLoadFrom(select->operand(1), read) || !canLoadFrom(select->operand(2), read)) return false;
  Value* condition = select->condition();
  // All the new selects must choose alike.
  if (reads.all.size() > 1 && !isNeverUndef(condition)) {
    if (!vocabulary.allows(Opcode::Freeze)) return false;
    condition = IRBuilder(select).create(Opcode::Freeze, condition->type(), {condition});
  }
  for (const Read& read : reads.all) {
    Instruction* load = read.instruction;
    IRBuilder builder(load);
    const auto loadFrom = [&](Value* arm) {
      return builder.createLoad(load->spelledType(),
                                builder.createOffset(arm, static_cast<int64_t>(read.begin)),
                                load->alignment());
    };
    Value* ifTrue = loadFrom(select->operand(1));
    Value* ifFalse = loadFrom(select->operand(2));
    load->replaceAndErase(builder.createSelect(condition, ifTrue, ifFalse));
  }
  for (size_t index = reads.steps.size(); index-- > 0;) reads.steps[index]->erase();
  select->erase();
  return true;
}

/// Step 3.
class PhiResolver {
public:
  PhiResolver(Instruction* phi, const Reads& reads) : phi_(phi), reads_(reads.all), steps_(reads.steps) {
    for (const Read& read : reads_) {
      size_ = std::max(size_, read.end);
      slotAlignment_ = std::max(slotAlignment_, read.alignment);
    }
    findCertainReads();
  }

  bool isPossible(const DominatorTree& tree) const {
    if (size_ == 0 || size_ > MostBytes || phi_->operandCount() > MostEntries) return false;
    for (unsigned index = 0; index < phi_->operandCount(); ++index)
      if (!canCopyOnEdge(index, tree)) return false;
    return !mayBeWrittenBeforeRead();
  }

  Instruction* resolve(const Vocabulary& vocabulary) {
    Function& function = *phi_->function();
    Context& context = function.context();
    Type* bytes = context.arrayType(integerOfSize(context, 1), size_);
    Instruction* slot = IRBuilder(function.entry()->first()).createAlloca(bytes, slotAlignment_);
    function.deriveName(slot, phi_, ".chosen");
    for (unsigned index = 0; index < phi_->operandCount(); ++index) {
      IRBuilder builder(phi_->incomingBlock(index)->terminator());
      vocabulary.createTransfer(builder, Builtin::MemCpyIntrinsic, slot, phi_->operand(index),
                                makeInt(context.indexType(), size_), alignmentOnEdge(index));
    }
    for (const Read& read : reads_) {
      // Its type is that of the other memory, which need not have been in the frame.
      read.instruction->setAttachments({});
      read.instruction->dropPromises(flag::Tail);
    }
    // The new slot holds only what is read, so the way to a read may now leave its bounds.
    for (Instruction* step : steps_) step->dropPromises();
    phi_->replaceAndErase(slot);
    return slot;
  }

private:
  /// Those that are bound to run once the phi has.
  void findCertainReads() {
    const Instruction* next = phi_;
    for (unsigned distance = 0; next && distance < LongestSearch && alwaysContinues(next); ++distance) {
      const auto read = std::ranges::find(reads_, next, &Read::instruction);
      if (read != reads_.end()) {
        certainEnd_ = std::max(certainEnd_, read->end);
        if (read->begin == 0) certainAlignment_ = std::max(certainAlignment_, read->alignment);
      }
      next = next->next();
    }
  }

  bool isCertainlyRead(unsigned index) const {
    const bool leadsOnlyHere = phi_->incomingBlock(index)->terminator()->is(Opcode::Br);
    return leadsOnlyHere && certainAlignment_ != 0 && certainEnd_ == size_;
  }

  bool canCopyOnEdge(unsigned index, const DominatorTree& tree) const {
    const Block* source = phi_->incomingBlock(index);
    // Round a loop, the new slot might be written while its old contents are still needed.
    if (!source->terminator()->isAnyOf(Opcode::Br, Opcode::CondBr) || tree.dominates(phi_->block(), source))
      return false;
    if (isCertainlyRead(index)) return true;
    // A copy, unlike a load, may not read a slot outside its lifetime.
    const Value* object = phi_->operand(index);
    const auto* variable = object->as<Variable>();
    const bool isOwnMemory = variable ? variable->isConstant : isAliveAtEndOf(source, object);
    return isOwnMemory && objectSize(object) >= size_;
  }

  /// It is a slot without lifetime markers, or one that the block uses after its last marker.
  static bool isAliveAtEndOf(const Block* block, const Value* object) {
    const Instruction* slot = object->as(Opcode::Alloca);
    if (!slot || !outlivesStackRestore(slot)) return false;
    const Instruction* last = nullptr;
    bool hasMarkers = false;
    acceptsEveryUse(slot, [&](PointerUse use) {
      hasMarkers |= use.marksLifetime();
      const bool tells = use.marksLifetime() || use.isAccess();
      if (tells && use.user()->block() == block && (!last || last->comesBefore(use.user())))
        last = use.user();
      return true;
    });
    return !hasMarkers || (last && builtinOf(last) != Builtin::LifetimeEnd);
  }

  uint64_t alignmentOnEdge(unsigned index) const {
    const uint64_t known =
        isCertainlyRead(index) ? certainAlignment_ : alignmentOfObject(phi_->operand(index));
    return std::min(known, slotAlignment_);
  }

  bool mayWriteAnEntry(const Instruction* instruction, AliasAnalysis& aliases) const {
    return mayWrite(instruction) && std::ranges::any_of(phi_->operands(), [&](Value* entry) {
             return mayWrite(aliases.accessTo(instruction, {Address(entry)}, AliasAnalysis::Rounds::Any));
           });
  }

  bool mayBeWrittenBeforeRead() const {
    AliasAnalysis aliases;
    std::vector<const Instruction*> pending;
    for (const Read& read : reads_) pending.push_back(read.instruction);
    HashSet<const Instruction*> passed;
    while (!pending.empty()) {
      const Instruction* later = pending.back();
      pending.pop_back();
      if (later == phi_) continue;
      SmallVector<const Instruction*> earlier;
      if (later->previous())
        earlier.push_back(later->previous());
      else
        earlier.insert(earlier.end(), later->block()->users().begin(), later->block()->users().end());
      for (const Instruction* instruction : earlier) {
        if (!passed.insert(instruction).second) continue;
        if (passed.size() > LongestSearch) return true;
        if (mayWriteAnEntry(instruction, aliases)) return true;
        pending.push_back(instruction);
      }
    }
    return false;
  }

  Instruction* phi_;
  std::span<const Read> reads_;
  std::span<Instruction* const> steps_;
  uint64_t size_ = 0;
  uint64_t slotAlignment_ = 1;
  uint64_t certainEnd_ = 0;
  uint64_t certainAlignment_ = 0; ///< 0 unless the first byte is certain to be read.
};

} // namespace

void listChoices(const Instruction* slot, std::vector<Instruction*>& choices) {
  std::vector<Instruction*> found;
  const bool isOtherwiseFree = acceptsEveryUse(slot, [&](PointerUse use) {
    if (use.isMerge()) found.push_back(use.user());
    return use.isStep() || use.isMerge() || use.isAccess() || use.marksLifetime() || Transfer::of(use.user());
  });
  // The last of a chain of choices goes first.
  if (isOtherwiseFree) choices.insert(choices.end(), found.rbegin(), found.rend());
}

bool resolveChoice(Instruction* choice, std::vector<Instruction*>& slots, const FunctionContext& context) {
  if (!canReinterpret(choice->context(), context.vocabulary)) return false;
  const std::optional<Reads> reads = findReads(choice);
  if (!reads) return false;
  if (choice->is(Opcode::Select)) return selectAmongLoads(choice, *reads, context.vocabulary);

  const bool isLikeASlot = choice->type()->addressSpace() == choice->context().layout().allocaAddressSpace();
  if (!isLikeASlot || !context.vocabulary.allows(Builtin::MemCpyIntrinsic)) return false;
  PhiResolver resolver(choice, *reads);
  if (!resolver.isPossible(context.dominators())) return false;
  context.done(choice, "{} now chooses among the contents of its addresses", choice);
  slots.push_back(resolver.resolve(context.vocabulary));
  return true;
}

} // namespace miniopt
