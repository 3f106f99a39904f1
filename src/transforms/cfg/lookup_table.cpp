#include "ir/edges.h"
#include "ir/facts.h"
#include "support/hash_map.h"
#include "transforms/cfg/simplifycfg_steps.h"

namespace miniopt {
namespace {

constexpr unsigned FewestCases = 3;
// A table may have this many entries for each case.
constexpr unsigned MostSparse = 3;

/// Where a case ends up, skipping a block that only branches on.
Block* endOf(Block* destination) {
  return destination->first()->is(Opcode::Br) ? destination->successors()[0] : destination;
}

bool fitsInTable(const Value* value) {
  const auto* global = value->as<Global>();
  if (isHiddenVariable(value)) return false;
  // The linker may discard the group, and nothing outside it may then refer to its local members.
  // An alias is in the group of its target.
  if (global && global->isLocal() && (global->comdat || global->is<Alias>())) return false;
  return value->is<ConstantNumber>() || (value->type()->isPointer() && isZero(value)) ||
         (global && global->threadLocal.empty() && global->dllStorage.empty());
}

Value* lookUp(IRBuilder& builder, std::span<Constant* const> entries, Value* index) {
  Type* type = entries[0]->type();
  const auto isOnLine = [&] {
    const Integer step = *intValue(entries[1]) - *intValue(entries[0]);
    return std::ranges::adjacent_find(entries, [&](const Constant* a, const Constant* b) {
             return *intValue(b) - *intValue(a) != step;
           }) == entries.end();
  };
  if (std::ranges::count(entries, entries[0]) == std::ssize(entries)) return entries[0];
  if (intValue(entries[0]) && isOnLine()) {
    Value* scaled =
        builder.createBinary(Opcode::Mul, builder.createResize(index, type),
                             makeInt(builder.context(), *intValue(entries[1]) - *intValue(entries[0])));
    return builder.createBinary(Opcode::Add, scaled, entries[0]);
  }
  Type* array = builder.context().arrayType(type, entries.size());
  Variable* table = builder.function()->module().addTable(*builder.function(), makeAggregate(array, entries));
  Type* wide = builder.context().indexType();
  return builder.createLoad(
      type,
      builder.createGep(array, {table, makeZero(wide), builder.createResize(index, wide)}, flag::InBounds));
}

} // namespace

bool replaceSwitchWithLookup(Block* block, const Vocabulary& vocabulary) {
  Instruction* choice = block->terminator();
  Type* type = choice->condition()->type();
  if (choice->caseCount() < FewestCases || type->width() > 64 || vocabulary.isRestricted() ||
      block->function()->attributes().find("no-jump-tables"))
    return false;
  Block* merge = endOf(choice->successor(1));
  if (!merge->hasPhis() || std::ranges::any_of(choice->operands(2), [&](Value* next) {
        return endOf(next->as<Block>()) != merge;
      }))
    return false;
  int64_t low = INT64_MAX;
  int64_t high = INT64_MIN;
  for (unsigned index = 0; index < choice->caseCount(); ++index) {
    low = std::min(low, intValue(choice->caseValue(index))->signed64());
    high = std::max(high, intValue(choice->caseValue(index))->signed64());
  }
  const Int128 size = Int128{high} - low + 1;
  if (size > Int128{MostSparse} * choice->caseCount() || size >= Int128{1} << type->width()) return false;

  Block* otherwise = choice->successor(0);
  const bool hasHoles = size != choice->caseCount();
  const bool defaultNeverRuns = otherwise->first()->is(Opcode::Unreachable);
  if (hasHoles && !defaultNeverRuns && endOf(otherwise) != merge) return false;
  std::vector<std::vector<Constant*>> tables;
  for (const Instruction* phi : merge->phis()) {
    HashMap<const Block*, Value*> incoming;
    for (unsigned index = 0; index < phi->operandCount(); ++index)
      incoming[phi->incomingBlock(index)] = phi->operand(index);
    const auto valueFor = [&](const Block* destination) {
      Value* value = incoming[destination == merge ? block : destination];
      return fitsInTable(value) ? value->as<Constant>() : nullptr;
    };
    std::vector<Constant*>& table =
        tables.emplace_back(static_cast<size_t>(size),
                            valueFor(hasHoles && !defaultNeverRuns ? otherwise : choice->successor(1)));
    for (unsigned index = 0; index < choice->caseCount(); ++index)
      table[intValue(choice->caseValue(index))->signed64() - low] = valueFor(choice->successor(index + 1));
    if (std::ranges::count(table, nullptr) != 0) return false;
  }

  Block* lookup = block->function()->createBlock();
  block->function()->deriveName(lookup, block, ".lookup");
  lookup->moveAfter(block);
  IRBuilder builder(choice);
  Value* index = low == 0 ? choice->condition()
                          : builder.createBinary(Opcode::Sub, choice->condition(), makeInt(type, low));
  builder.createCondBr(builder.createCompare(Predicate::Ult, index, makeInt(type, size)), lookup, otherwise);
  builder.setInsertPoint(lookup);
  auto table = tables.begin();
  for (Instruction* phi : merge->phis()) phi->addIncoming(lookUp(builder, *table++, index), lookup);
  builder.createBr(merge);
  for (Value* destination : choice->operands(2)) removePhiEntries(destination->as<Block>(), block);
  choice->erase();
  return true;
}

} // namespace miniopt
