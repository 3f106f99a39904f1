// Finds the value that a load would read:
// 1. Scan back through the load's own block. A store, load, fill or copy of its bytes gives the value.
// 2. If nothing there touches them, explore each predecessor in the same way, and theirs in turn. An address
//    that comes from a phi is translated to what it is on that edge.
// 3. If just one predecessor of the load's block lacks the value, put a copy of the load there.
// 4. Build the value, with a phi wherever the explored paths join.
// 5. Remove those of the new phis that have a single value.
#include "transforms/memory/load_elimination.h"

#include "analysis/constant_memory.h"
#include "ir/effects.h"
#include "ir/restrictions.h"
#include "transforms/utils/bytes.h"
#include "transforms/utils/expressions.h"
#include "transforms/utils/phis.h"
#include "transforms/utils/promises.h"

namespace miniopt {
namespace {

using Kind = MemoryDependence::Answer::Kind;

// Bounds the recursion that builds phis, and the phis that one load is worth.
constexpr size_t MostBlocks = 100;
// A load that is moved takes the operations of its address along, and more of them would cost what it saves.
constexpr unsigned DeepestAddress = 3;
// In instructions. A store is seldom redundant, and an initialization can have thousands in a row.
constexpr int StoreBudget = 48;

/// What a `memset` of a constant, or a copy from constant memory, leaves at `offset`. Null if it is not
/// known.
Constant* readFromTransfer(const Instruction* transfer, uint64_t offset, Type* type) {
  Value* from = transfer->argument(1);
  const bool isFill = !from->type()->isPointer();
  if (isFill) {
    if (from->isUndefOrPoison()) return hasConstants(type) ? makeUndef(type) : nullptr;
    const Integer* byte = intValue(from);
    return byte ? repeatByte(*byte, type) : nullptr;
  }
  Address source(from);
  source.offset += static_cast<int64_t>(offset);
  return readConstantMemory(source, type);
}

/// Whether `recompute` may be used on it.
bool canRecompute(const Value* value, const Block* block, unsigned depth) {
  if (!isComputedIn(value, block) || value->is(Opcode::Phi)) return true;
  const auto* instruction = value->as<Instruction>();
  if (depth >= DeepestAddress || !isPure(instruction)) return false;
  return std::ranges::all_of(instruction->operands(),
                             [&](const Value* operand) { return canRecompute(operand, block, depth + 1); });
}

/// What `value` would be if `block` were entered from `source`, computed at the end of `source`.
Value* recompute(Value* value, const Block* block, const Block* source) {
  if (!isComputedIn(value, block)) return value;
  const auto* instruction = value->as<Instruction>();
  if (isPhi(instruction)) return instruction->incomingValue(source);
  Instruction* copy = block->function()->cloneInstruction(instruction);
  for (Use& use : copy->operandUses()) use.set(recompute(use.get(), block, source));
  block->function()->deriveName(copy, instruction, ".pre");
  return IRBuilder(source->terminator()).insert(copy);
}

} // namespace

Value* LoadEliminator::findValue(Instruction* load) {
  load_ = load;
  location_ = Location::promisedBy(load);
  visits_.clear();
  newPhis_.clear();
  dependence_.startSearch();
  Value* value = search();
  if (value) return removeTrivialPhis(value);
  explainFailure();
  return nullptr;
}

/// Steps 1 to 4.
Value* LoadEliminator::search() {
  Block* block = load_->block();
  const Answer local = dependence_.scan(load_->previous(), location_, load_->type());
  clobber_ = local.instruction;
  if (local.kind != Kind::Untouched) return isUsable(local) ? materialize(local) : nullptr;
  if (block->isEntry()) return nullptr;

  Block* lacking = nullptr;
  for (Block* source : block->predecessors()) {
    const size_t visitsBefore = visits_.size();
    if (explore(block, source, location_.address)) continue;
    // Copies in two predecessors would make the code larger.
    if (lacking) return nullptr;
    lacking = source;
    visits_.erase(visits_.begin() + visitsBefore, visits_.end());
  }
  if (lacking) {
    const auto providesValue = [](const Visit& visit) { return visit.answer.kind == Kind::Holds; };
    const bool savesALoad = std::ranges::any_of(visits_, providesValue);
    if (!savesALoad || !canLoadIn(lacking)) return nullptr;
    copyLoadTo(lacking);
  }
  return valueAtStart(block);
}

/// Whether `materialize` can make the loaded value from what a scan has found.
bool LoadEliminator::isUsable(const Answer& answer) const {
  Type* wanted = load_->type();
  if (isAnyOf(answer.kind, Kind::Undefined, Kind::Zeroed)) return hasConstants(wanted);
  if (answer.kind != Kind::Holds) return false;
  const Instruction* provider = answer.instruction;
  if (provider->isCall()) return readFromTransfer(provider, answer.offset, wanted) != nullptr;
  if (provider->is(Opcode::Load)) return true;
  if (auto* constant = provider->storedValue()->as<Constant>())
    return readFromConstant(constant, answer.offset, wanted) != nullptr;
  const Type* held = provider->accessType();
  if (held == wanted) return true;
  // A pointer that is read as a number has escaped, which the alias analysis would not see.
  if (held->isPointer() || wanted->isPointer()) return false;
  return canReinterpret(load_->context(), context_.vocabulary) && isReinterpretable(held) &&
         isReinterpretable(wanted);
}

/// Step 2.
bool LoadEliminator::explore(const Block* block, Block* source, const Address& address) {
  // No run comes this way, so any value will do.
  if (!context_.dominators().isReachable(source)) return true;
  const std::optional<Address> translated = address.translated(block, source);
  if (!translated) return false;
  // A block provides one value, so all paths through it must ask for the same address.
  if (const Visit* earlier = findVisit(source)) return earlier->address.distanceFrom(*translated) == 0;
  if (visits_.size() == MostBlocks) return false;

  Location there = location_;
  there.address = translated.value();
  const Answer answer = dependence_.scan(source->terminator(), there, load_->type());
  addVisit({source, *translated, answer});
  if (answer.kind != Kind::Untouched) {
    if (isUsable(answer)) return true;
    clobber_ = answer.instruction;
    return false;
  }
  if (source->isEntry()) return false;
  // Going round to the load's own block, with another address, would need a second set of phis there.
  if (source == load_->block()) return false;
  return std::ranges::all_of(source->predecessors(),
                             [&](Block* earlier) { return explore(source, earlier, *translated); });
}

void LoadEliminator::addVisit(const Visit& visit) {
  visitOf_[visit.block] = visits_.size();
  visits_.push_back(visit);
}

LoadEliminator::Visit* LoadEliminator::findVisit(const Block* block) {
  const uint32_t index = visitOf_[block];
  const bool isOfThisSearch = index < visits_.size() && visits_[index].block == block;
  return isOfThisSearch ? &visits_[index] : nullptr;
}

/// Step 3. A load on the one path that lacks the value adds no work, if that path was bound to reach this
/// load.
bool LoadEliminator::canLoadIn(const Block* source) const {
  const Block* block = load_->block();
  const DominatorTree& tree = context_.dominators();
  const bool isBackEdge = tree.position(source) >= tree.position(block);
  if (isBackEdge) return false;
  if (!canRecompute(load_->address(), block, 0)) return false;
  // Before a choice, the copy also runs on a path that had no load, so it must not be able to fault.
  if (source->terminator()->is(Opcode::CondBr))
    return isSafeToSpeculate(load_) && !isComputedIn(load_->address(), block);
  if (!source->terminator()->is(Opcode::Br)) return false;
  for (const Instruction* before = load_->previous(); before; before = before->previous())
    if (!alwaysContinues(before)) return false;
  return true;
}

void LoadEliminator::copyLoadTo(Block* source) {
  Instruction* copy = recompute(load_, load_->block(), source)->as<Instruction>();
  // What the load promises need not hold on the other path.
  const bool isSpeculated = !source->terminator()->is(Opcode::Br);
  if (isSpeculated) copy->setAttachments({});
  // The copy may now come before the declaration of its scopes.
  copy->setAttachment("alias.scope", nullptr);
  copy->setAttachment("noalias", nullptr);
  addVisit({.block = source, .address = {}, .answer = {Kind::Holds}, .value = copy});
  context_.count("loads moved to one predecessor");
}

/// Step 4.
Value* LoadEliminator::valueAtStart(Block* block) {
  if (Block* source = block->singlePredecessor()) return valueAtEnd(source);
  Instruction* phi = IRBuilder(block).createPhi(load_->spelledType(), block->predecessorCount());
  newPhis_.push_back(phi);
  block->function()->deriveName(phi, load_, "");
  // Noted before the entries are asked for, so that the recursion ends when it comes round a loop.
  Visit* visit = findVisit(block);
  if (visit && visit->answer.kind == Kind::Untouched) visit->value = phi;
  for (Block* source : block->predecessors()) phi->addIncoming(valueAtEnd(source), source);
  return phi;
}

Value* LoadEliminator::valueAtEnd(Block* block) {
  Visit* visit = findVisit(block);
  // Only unreachable blocks were passed over.
  if (!visit) return poisonFor(load_->type());
  if (!visit->value)
    visit->value = visit->answer.kind == Kind::Untouched ? valueAtStart(block) : materialize(visit->answer);
  return visit->value;
}

Value* LoadEliminator::materialize(const Answer& answer) {
  Instruction* provider = answer.instruction;
  if (answer.kind == Kind::Undefined) return makeUndef(load_->type());
  if (answer.kind == Kind::Zeroed) return makeZero(load_->type());
  if (provider->isCall()) return readFromTransfer(provider, answer.offset, load_->type());
  if (provider->is(Opcode::Load)) {
    keepCommonPromises(provider, load_);
    return provider;
  }
  if (auto* constant = provider->storedValue()->as<Constant>())
    return readFromConstant(constant, answer.offset, load_->type());
  IRBuilder builder(provider);
  return extractBytes(builder, provider->storedValue(), answer.offset, load_->type());
}

/// Step 5. Returns what has become of the load's `value`, which may be one of those phis.
Value* LoadEliminator::removeTrivialPhis(Value* value) {
  // Round a loop, the load may have found itself.
  for (Instruction* phi : newPhis_)
    for (Use& use : phi->operandUses())
      if (use.get() == load_) use.set(value);

  // Removing one phi can leave another with a single value.
  bool hasRemoved = true;
  while (hasRemoved) {
    hasRemoved = false;
    for (Instruction* phi : newPhis_) {
      if (phi->isErased()) continue;
      Value* single = singleValueOf(phi, &context_.dominators());
      if (!single) continue;
      if (phi == value) value = single;
      load_->function()->replaceAllUses(phi, single);
      phi->erase();
      hasRemoved = true;
    }
  }
  return value;
}

void LoadEliminator::explainFailure() const {
  if (clobber_) {
    context_.missed(load_, "{} is loaded again, since memory may have changed", load_)
        .because(clobber_, "this may write it");
  } else if (dependence_.hasRunOut() || visits_.size() == MostBlocks) {
    context_.missed(
        load_, "{} is loaded again, since the search for its value ends after {} instructions or {} blocks",
        load_, MemoryDependence::UsualBudget, MostBlocks);
  }
}

bool LoadEliminator::isRedundant(Instruction* store) {
  const Value* value = store->storedValue();
  // Other values are seldom stored twice, so the search is not worth starting.
  if (!value->is(Opcode::Load) && !value->is<Constant>()) return false;
  const Location location = Location::of(store);
  dependence_.startSearch(StoreBudget);
  const Answer answer = dependence_.scan(store->previous(), location, value->type());
  if (dependence_.hasRunOut())
    context_.missed(store,
                    "this store stays, since the search for what memory holds ends after {} instructions",
                    StoreBudget);
  if (answer.kind == Kind::Undefined) return value->isUndefOrPoison();
  if (answer.kind == Kind::Zeroed) return isZero(value);
  if (answer.kind != Kind::Holds) return false;
  const Instruction* earlier = answer.instruction;
  // A fill or a copy leaves the memory without a type, so no later load looks past it. What reads as undef
  // there may be poison.
  if (earlier->isCall())
    return !value->isUndefOrPoison() && readFromTransfer(earlier, answer.offset, value->type()) == value;
  const Value* held = earlier->is(Opcode::Store) ? earlier->storedValue() : earlier;
  // The store also gives the memory its type, on which later loads count.
  return held == value && earlier->attachment("tbaa") == store->attachment("tbaa");
}

} // namespace miniopt
