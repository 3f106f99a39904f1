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
constexpr unsigned DeepestAddress = 3;
// A store is seldom redundant, and an initialization can have thousands in a row.
constexpr int StoreBudget = 48;

Constant* readFromTransfer(const Instruction* transfer, uint64_t offset, Type* type) {
  if (!transfer->argument(1)->type()->isPointer())
    return intValue(transfer->argument(1)) ? repeatByte(*intValue(transfer->argument(1)), type) : nullptr;
  Address source(transfer->argument(1));
  source.offset += static_cast<int64_t>(offset);
  return readConstantMemory(source, type);
}

bool canRecompute(const Value* value, const Block* block, unsigned depth) {
  if (!isComputedIn(value, block) || value->is(Opcode::Phi)) return true;
  const auto* instruction = value->as<Instruction>();
  return depth < DeepestAddress && effectsOf(instruction) == 0 &&
         std::ranges::all_of(
             instruction->operands(),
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

bool LoadEliminator::isUsable(const Answer& answer) const {
  if (answer.kind != Kind::Holds) return answer.kind == Kind::Undefined && hasConstants(load_->type());
  const Instruction* provider = answer.instruction;
  if (provider->isCall()) return readFromTransfer(provider, answer.offset, load_->type()) != nullptr;
  if (provider->is(Opcode::Load)) return true;
  if (auto* constant = provider->storedValue()->as<Constant>())
    return readFromConstant(constant, answer.offset, load_->type()) != nullptr;
  const Type* held = provider->accessType();
  if (held == load_->type()) return true;
  // A pointer that is read as a number has escaped, which the alias analysis would not see.
  return canReinterpret(load_->context(), context_.vocabulary) && isReinterpretable(held) &&
         isReinterpretable(load_->type()) && !held->isPointer() && !load_->type()->isPointer();
}

Value* LoadEliminator::materialize(const Answer& answer) {
  Instruction* provider = answer.instruction;
  if (answer.kind == Kind::Undefined) return makeUndef(load_->type());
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

LoadEliminator::Visit* LoadEliminator::findVisit(const Block* block) {
  const uint32_t index = visitOf_[block->id()];
  return index < visits_.size() && visits_[index].block == block ? &visits_[index] : nullptr;
}

bool LoadEliminator::explore(const Block* block, Block* source, const Address& address) {
  if (!context_.dominators().isReachable(source)) return true;
  const std::optional<Address> before = address.translated(block, source);
  if (!before) return false;
  if (const Visit* earlier = findVisit(source)) return earlier->address.distanceFrom(*before) == 0;
  if (visits_.size() == MostBlocks) return false;
  Location there = location_;
  there.address = before.value();
  const Answer answer = dependence_.scan(source->terminator(), there, load_->type());
  visitOf_[source->id()] = visits_.size();
  visits_.push_back({source, *before, answer});
  if (answer.kind != Kind::Untouched) {
    if (!isUsable(answer)) clobber_ = answer.instruction;
    return isUsable(answer);
  }
  // Going round to the load's own block, with another address, would need a second set of phis there.
  return !source->isEntry() && source != load_->block() &&
         std::ranges::all_of(source->predecessors(),
                             [&](Block* earlier) { return explore(source, earlier, *before); });
}

Value* LoadEliminator::valueAtEnd(Block* block) {
  Visit* visit = findVisit(block);
  if (!visit) return poisonFor(load_->type());
  if (!visit->value)
    visit->value = visit->answer.kind == Kind::Untouched ? valueAtStart(block) : materialize(visit->answer);
  return visit->value;
}

Value* LoadEliminator::valueAtStart(Block* block) {
  if (Block* source = block->singlePredecessor()) return valueAtEnd(source);
  Instruction* phi =
      newPhis_.emplace_back(IRBuilder(block).createPhi(load_->spelledType(), block->predecessorCount()));
  block->function()->deriveName(phi, load_, "");
  if (Visit* visit = findVisit(block); visit && visit->answer.kind == Kind::Untouched) visit->value = phi;
  for (Block* source : block->predecessors()) phi->addIncoming(valueAtEnd(source), source);
  return phi;
}

/// A load on the one path that lacks the value adds no work, if that path was bound to reach this load.
bool LoadEliminator::canLoadIn(const Block* source) const {
  const Block* block = load_->block();
  const DominatorTree& tree = context_.dominators();
  if (tree.position(source) >= tree.position(block) || !canRecompute(load_->address(), block, 0))
    return false;
  if (!source->terminator()->is(Opcode::Br))
    return source->terminator()->is(Opcode::CondBr) && isSafeToSpeculate(load_) &&
           !isComputedIn(load_->address(), block);
  for (const Instruction* before = load_->previous(); before; before = before->previous())
    if (!alwaysContinues(before)) return false;
  return true;
}

Value* LoadEliminator::search() {
  Block* block = load_->block();
  const Answer local = dependence_.scan(load_->previous(), location_, load_->type());
  clobber_ = local.instruction;
  if (local.kind != Kind::Untouched) return isUsable(local) ? materialize(local) : nullptr;

  Block* lacking = nullptr;
  for (Block* source : block->predecessors()) {
    const size_t known = visits_.size();
    if (explore(block, source, location_.address)) continue;
    if (std::exchange(lacking, source)) return nullptr;
    visits_.erase(visits_.begin() + known, visits_.end());
  }
  const auto provides = [&](const Visit& visit) { return visit.answer.kind == Kind::Holds; };
  if (block->isEntry() || (lacking && (std::ranges::none_of(visits_, provides) || !canLoadIn(lacking))))
    return nullptr;
  if (lacking) {
    Instruction* copy = recompute(load_, block, lacking)->as<Instruction>();
    if (!lacking->terminator()->is(Opcode::Br)) copy->setAttachments({});
    // The copy may now come before the declaration of its scopes.
    copy->setAttachment("alias.scope", nullptr);
    copy->setAttachment("noalias", nullptr);
    visitOf_[lacking->id()] = visits_.size();
    visits_.push_back({lacking, {}, {Kind::Holds}, copy});
    context_.count("loads moved to one predecessor");
  }
  return valueAtStart(block);
}

Value* LoadEliminator::findValue(Instruction* load) {
  load_ = load;
  location_ = Location::of(load);
  visits_.clear();
  newPhis_.clear();
  dependence_.startSearch();
  Value* value = search();
  if (!value) {
    if (clobber_)
      context_.missed(load, "{} is loaded again, since memory may have changed", load)
          .because(clobber_, "this may write it");
    else if (dependence_.hasRunOut() || visits_.size() == MostBlocks)
      context_.missed(
          load, "{} is loaded again, since the search for its value ends after {} instructions or {} blocks",
          load, MemoryDependence::UsualBudget, MostBlocks);
    return nullptr;
  }
  // Round a loop, the load may have found itself.
  Function* function = load->function();
  for (Instruction* phi : newPhis_)
    for (Use& use : phi->operandUses())
      if (use.get() == load) use.set(value);
  for (bool changed = true; std::exchange(changed, false);) {
    for (Instruction* phi : newPhis_) {
      Value* single = phi->isErased() ? nullptr : singleValueOf(phi, &context_.dominators());
      if (!single) continue;
      if (phi == value) value = single;
      function->replaceAllUses(phi, single);
      phi->erase();
      changed = true;
    }
  }
  return value;
}

bool LoadEliminator::isRedundant(Instruction* store) {
  const Value* value = store->storedValue();
  if (!value->is(Opcode::Load) && !value->is<Constant>()) return false;
  const Location location = Location::of(store);
  dependence_.startSearch(StoreBudget);
  const Answer answer = dependence_.scan(store->previous(), location, value->type());
  if (answer.kind != Kind::Holds) return false;
  const Instruction* earlier = answer.instruction;
  const Value* held = earlier->is(Opcode::Store) ? earlier->storedValue() : earlier;
  // The store also gives the memory its type, on which later loads count.
  return held == value && earlier->attachment("tbaa") == store->attachment("tbaa");
}

} // namespace miniopt
