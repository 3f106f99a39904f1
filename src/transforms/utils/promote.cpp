#include "transforms/utils/promote.h"

#include "analysis/pointer_uses.h"
#include "ir/debug_info.h"
#include "ir/restrictions.h"
#include "support/small_vector.h"
#include "transforms/utils/phis.h"
#include "transforms/utils/ssa_builder.h"

namespace miniopt {
namespace {

/// Gives the same address again, as typed pointers need for lifetime markers.
bool isSameAddress(const Instruction* user) {
  if (!user->type()->isPointer()) return false;
  return user->is(Opcode::BitCast) ||
         (user->is(Opcode::GetElementPtr) && std::ranges::all_of(user->operands(1), isZero));
}

std::string_view reasonAgainst(const Use& use, const Type* held) {
  const Instruction* user = use.user();
  if (user->is(Opcode::Load) || (user->is(Opcode::Store) && use.operandIndex() == 1)) {
    if (!user->isPlainAccess()) return "it has a volatile or atomic access";
    return user->accessType() == held ? "" : "it is accessed as another type";
  }
  if (user->is(Opcode::Store)) return "its address is stored";
  if (user->is(Opcode::GetElementPtr)) return "a part of it is addressed";
  if (isLifetimeMarker(plainBuiltinOf(user))) return "";
  return user->isCall() ? "its address is passed to a call" : "its address is used as a value";
}

class Promoter {
public:
  Promoter(std::span<Instruction* const> slots, Uninitialized uninitialized, FunctionContext& context)
      : function_(*slots[0]->function()), slots_(slots), uninitialized_(uninitialized), context_(context),
        tree_(context.dominators()), ssa_(function_, tree_), slotOf_(function_.valueIdLimit(), NoSlot) {}

  void run() {
    for (uint32_t index = 0; index < slots_.size(); ++index) noteUsers(slots_[index], index);
    collectAccesses();
    std::vector<size_t> firstPhis;
    for (uint32_t index = 0; index < slots_.size(); ++index) {
      firstPhis.push_back(ssa_.phis().size());
      promote(index);
    }
    firstPhis.push_back(ssa_.phis().size());
    pruneNewPhis(ssa_.phis(), tree_);
    for (uint32_t index = 0; index < slots_.size(); ++index)
      describePhis(index,
                   std::span(ssa_.phis()).subspan(firstPhis[index], firstPhis[index + 1] - firstPhis[index]));
    for (size_t index = addresses_.size(); index-- > 0;) addresses_[index]->erase();
  }

private:
  static constexpr uint32_t NoSlot = UINT32_MAX;

  void noteUsers(Instruction* slot, uint32_t index) {
    slotOf_[slot->id()] = index;
    size_t next = addresses_.size();
    for (addresses_.push_back(slot); next < addresses_.size(); ++next) {
      for (Instruction* user : addresses_[next]->users()) {
        slotOf_[user->id()] = index;
        if (isSameAddress(user)) addresses_.push_back(user);
      }
    }
  }

  /// One walk puts every slot's accesses in an order in which dominators come first.
  void collectAccesses() {
    Grouped<Instruction*>::Entries accesses;
    Grouped<DebugRecord*>::Entries declarations;
    const auto collect = [&](const Block* block) {
      for (Instruction* instruction = block->first(); instruction; instruction = instruction->next()) {
        if (const uint32_t slot = slotOf_[instruction->id()]; slot != NoSlot && !isSameAddress(instruction))
          accesses.emplace_back(slot, instruction);
        if (function_.hasDebugRecords()) takeDeclarations(instruction, declarations);
      }
    };
    std::ranges::for_each(tree_.preorder(), collect);
    if (tree_.preorder().size() != function_.blockIdLimit())
      for (const Block* block : function_.blocks())
        if (!tree_.isReachable(block)) collect(block);
    accesses_ = {slots_.size(), accesses};
    declarations_ = {slots_.size(), declarations};
  }

  void takeDeclarations(Instruction* instruction, Grouped<DebugRecord*>::Entries& declarations) const {
    const auto slotAt = [&](const Value* address) {
      return address && address->is<Instruction>() && !address->is(Opcode::Load) ? slotOf_[address->id()]
                                                                                 : NoSlot;
    };
    DebugRecordList kept;
    instruction->takeRecords().forEach([&](DebugRecord& record) {
      const uint32_t slot = slotAt(declaredAddress(record));
      if (slotAt(record.address) != NoSlot) makePlainValueRecord(record);
      if (slot == NoSlot)
        kept.append(DebugRecordList(&record));
      else if (isPlainLocation(record.expression) ||
               (record.expression->fields.size() == 1 && record.expression->tag() == "DW_OP_deref"))
        declarations.emplace_back(slot, &record);
    });
    instruction->prependRecords(kept);
  }

  /// Tells the debugger that the slot's variable has this value from `position` on.
  void recordValue(uint32_t index, Value* value, Instruction* position) const {
    DebugRecordList records;
    for (const DebugRecord* declaration : declarations_[index]) {
      DebugRecord* record = function_.createRecord(*declaration, {&value, 1});
      makePlainValueRecord(*record);
      records.append(DebugRecordList(record));
    }
    position->prependRecords(records);
  }

  void promote(uint32_t index) {
    const Instruction* slot = slots_[index];
    Type* type = slot->spelledSourceType();
    const bool startsAsZero = uninitialized_ == Uninitialized::Zero && hasConstants(type->bare());
    Constant* initial = startsAsZero ? makeZero(type->bare()) : makeUndef(type->bare());
    context_.done(slot, "{} is kept in registers", slot);
    // Besides stores, the alloca itself and its lifetime markers define the contents: as uninitialized.
    ssa_.startVariable(type, initial);
    for (Instruction* access : accesses_[index])
      if (!access->is(Opcode::Load))
        ssa_.define(access->block(), access->is(Opcode::Store) ? static_cast<Value*>(access) : initial);

    const Block* block = nullptr;
    Value* current = nullptr;
    for (Instruction* access : accesses_[index]) {
      if (std::exchange(block, access->block()) != access->block()) current = nullptr;
      if (!access->is(Opcode::Load)) {
        current = access->is(Opcode::Store) && tree_.isReachable(block) ? access->storedValue() : initial;
        continue;
      }
      if (!current) current = ssa_.valueAtStart(access->block());
      if (current == initial && current->isUndefOrPoison() && tree_.isReachable(block))
        context_.missed(access, "{} is read before anything is stored in it", slot)
            .because(slot, "it is allocated here");
      access->replaceAndErase(current);
    }
    ssa_.finishVariable();

    for (Instruction* access : accesses_[index]) {
      if (access == slot || access->isErased()) continue;
      if (access->is(Opcode::Store)) recordValue(index, access->storedValue(), access->next());
      access->erase();
    }
  }

  void describePhis(uint32_t index, std::span<Instruction* const> phis) const {
    SmallVector<Instruction*> kept;
    std::ranges::remove_copy_if(phis, std::back_inserter(kept), &Instruction::isErased);
    std::ranges::sort(kept, {}, [](const Instruction* phi) { return phi->block()->id(); });
    context_.count("phis inserted", kept.size());
    const Instruction* slot = slots_[index];
    for (size_t counter = 0; counter < kept.size(); ++counter) {
      Instruction* phi = kept[counter];
      const Block* block = phi->block();
      phi->setOffset(block->offset());
      if (slot->hasName())
        function_.setName(phi, block->hasName()
                                   ? fmt::format("{}.{}.phi{}", slot->name(), block->name(), counter)
                                   : fmt::format("{}.bb{}.phi{}", slot->name(), block->number(), counter));
      if (Instruction* position = block->firstInsertionPoint()) recordValue(index, phi, position);
    }
  }

  Function& function_;
  std::span<Instruction* const> slots_;
  Uninitialized uninitialized_;
  FunctionContext& context_;
  const DominatorTree& tree_;
  SsaBuilder ssa_;
  std::vector<uint32_t> slotOf_;        ///< By id, for a slot and for each of its users.
  std::vector<Instruction*> addresses_; ///< The slots and their casts, each before its users.
  Grouped<Instruction*> accesses_;
  Grouped<DebugRecord*> declarations_;
};

} // namespace

Obstacle findPromotionObstacle(const Instruction* slot) {
  if (slot->operandCount() != 0 && !(intValue(slot->operand(0)) && intValue(slot->operand(0))->isOne()))
    return {slot, "it has an element count"};
  if (slot->hasFlag(flag::InAlloca | flag::SwiftError)) return {slot, "the calling convention needs it"};
  std::string_view reason;
  const Use* refused = findRefusedUse(slot, [&](PointerUse use) {
    if (!isSameAddress(use.user())) reason = reasonAgainst(use.use(), slot->sourceType());
    return reason.empty();
  });
  return {refused ? refused->user() : nullptr, reason};
}

const Value* declaredAddress(const DebugRecord& record) {
  return record.kind == DebugRecord::Kind::Declare && record.values.size() == 1 ? record.values[0] : nullptr;
}

void promoteSlots(std::span<Instruction* const> slots, Uninitialized uninitialized,
                  FunctionContext& context) {
  context.count("allocas promoted", slots.size());
  if (!slots.empty()) Promoter(slots, uninitialized, context).run();
}

} // namespace miniopt
