// Replaces a switch that only chooses constants for some phis.
//
//   switch (x) { case 1: r = 7; case 2: r = 3; case 3: r = 9; }   =>   if (x - 1 < 3) r = table[x - 1];
//
// 1. Find the block where all cases meet.
// 2. Find the range of the cases, which must be dense.
// 3. Fill a table for each phi of that block.
// 4. Branch on whether the value is in the range, and look it up. Evenly spaced entries need no table.
#include "ir/edges.h"
#include "ir/facts.h"
#include "support/hash_map.h"
#include "transforms/cfg/simplifycfg_steps.h"

namespace miniopt {
namespace {

// Fewer cases are as quick to test one by one.
constexpr unsigned FewestCases = 3;
// A table may have this many entries for each case. A sparser one would be larger than the code that it
// saves.
constexpr unsigned MostSparse = 3;
// The cases are handled as `int64_t`.
constexpr unsigned WidestCondition = 64;

using Table = std::vector<Constant*>;

/// The values from the least case to the greatest.
struct CaseRange {
  int64_t low;
  size_t size;
};

/// Where a case ends up, skipping a block that only branches on.
Block* endOf(Block* destination) {
  return destination->first()->is(Opcode::Br) ? destination->successors()[0] : destination;
}

/// Step 1. Null if there is no such block, or it has no phis.
Block* findMerge(const Instruction* choice) {
  Block* merge = endOf(choice->successor(1));
  if (!merge->hasPhis()) return nullptr;
  for (unsigned index = 0; index < choice->caseCount(); ++index)
    if (endOf(choice->successor(index + 1)) != merge) return nullptr;
  return merge;
}

/// Step 2.
std::optional<CaseRange> findDenseRange(const Instruction* choice) {
  int64_t low = INT64_MAX;
  int64_t high = INT64_MIN;
  for (unsigned index = 0; index < choice->caseCount(); ++index) {
    const int64_t value = intValue(choice->caseValue(index))->signed64();
    low = std::min(low, value);
    high = std::max(high, value);
  }
  const Int128 size = Int128{high} - low + 1;
  if (size > Int128{MostSparse} * choice->caseCount()) return std::nullopt;
  // The size will be a constant of the condition's type.
  const Int128 valueCount = Int128{1} << choice->condition()->type()->width();
  if (size >= valueCount) return std::nullopt;
  return CaseRange{low, static_cast<size_t>(size)};
}

bool fitsInTable(const Value* value) {
  // Other passes count on its address being nowhere in memory.
  if (isHiddenVariable(value)) return false;
  const auto* global = value->as<Global>();
  if (!global) return value->is<ConstantNumber>() || (value->type()->isPointer() && isZero(value));
  // The linker may not know an address in another space, such as a GPU's shared memory.
  if (global->type()->addressSpace() != 0) return false;
  // The linker may discard the group, and nothing outside it may then refer to its local members.
  // An alias is in the group of its target.
  if (global->isLocal() && (global->comdat || global->is<Alias>())) return false;
  // The address of either kind is known only once the program runs.
  return global->threadLocal.empty() && global->dllStorage.empty();
}

/// Step 3. A value without a case gets what `filler` gives the phi. An entry is null if it does not fit.
Table fillTable(const Instruction* phi, const Instruction* choice, CaseRange range, const Block* filler) {
  HashMap<const Block*, Value*> incoming;
  for (unsigned index = 0; index < phi->operandCount(); ++index)
    incoming[phi->incomingBlock(index)] = phi->operand(index);
  const auto entryFor = [&](const Block* destination) {
    const Block* source = destination == phi->block() ? choice->block() : destination;
    Value* value = incoming[source];
    return fitsInTable(value) ? value->as<Constant>() : nullptr;
  };
  Table table(range.size, entryFor(filler));
  for (unsigned index = 0; index < choice->caseCount(); ++index) {
    const int64_t value = intValue(choice->caseValue(index))->signed64();
    table[value - range.low] = entryFor(choice->successor(index + 1));
  }
  return table;
}

/// The difference between neighbours, if they are integers and it is the same throughout.
std::optional<Integer> commonStep(const Table& entries) {
  if (!intValue(entries[0])) return std::nullopt;
  const Integer step = *intValue(entries[1]) - *intValue(entries[0]);
  for (size_t index = 1; index < entries.size(); ++index)
    if (*intValue(entries[index]) - *intValue(entries[index - 1]) != step) return std::nullopt;
  return step;
}

Value* lookUp(IRBuilder& builder, const Table& entries, Value* index) {
  Constant* first = entries[0];
  if (std::ranges::count(entries, first) == std::ssize(entries)) return first;
  Type* type = first->type();
  if (const std::optional<Integer> step = commonStep(entries)) {
    Value* resized = builder.createResize(index, type);
    Value* scaled = builder.createBinary(Opcode::Mul, resized, makeInt(builder.context(), *step));
    return builder.createBinary(Opcode::Add, scaled, first);
  }
  Type* array = builder.context().arrayType(type, entries.size());
  Variable* table = builder.function()->module().addTable(*builder.function(), makeAggregate(array, entries));
  Type* wide = builder.context().indexType();
  Value* wideIndex = builder.createResize(index, wide);
  Value* address = builder.createGep(array, {table, makeZero(wide), wideIndex}, flag::InBounds);
  return builder.createLoad(type, address);
}

/// Step 4. There is one table for each phi of `merge`.
void branchToLookup(Instruction* choice, Block* merge, CaseRange range, std::span<const Table> tables) {
  Block* block = choice->block();
  Block* lookup = block->function()->createBlock();
  block->function()->deriveName(lookup, block, ".lookup");
  lookup->moveAfter(block);

  IRBuilder builder(choice);
  Value* index = choice->condition();
  Type* type = index->type();
  if (range.low != 0) index = builder.createBinary(Opcode::Sub, index, makeInt(type, range.low));
  Value* inRange = builder.createCompare(Predicate::Ult, index, makeInt(type, range.size));
  builder.createCondBr(inRange, lookup, choice->successor(0));

  builder.setInsertPoint(lookup);
  auto table = tables.begin();
  for (Instruction* phi : merge->phis()) {
    phi->addIncoming(lookUp(builder, *table, index), lookup);
    ++table;
  }
  builder.createBr(merge);
  for (unsigned number = 0; number < choice->caseCount(); ++number)
    removePhiEntries(choice->successor(number + 1), block);
  choice->erase();
}

} // namespace

bool replaceSwitchWithLookup(Block* block, const Vocabulary& vocabulary) {
  Instruction* choice = block->terminator();
  if (choice->caseCount() < FewestCases || choice->condition()->type()->width() > WidestCondition)
    return false;
  if (vocabulary.isRestricted() || block->function()->attributes().find("no-jump-tables")) return false;
  Block* merge = findMerge(choice);
  if (!merge) return false;
  const std::optional<CaseRange> range = findDenseRange(choice);
  if (!range) return false;

  // A hole in the range gets the default's value. If the default never runs, any value will do.
  Block* otherwise = choice->successor(0);
  const bool hasHoles = range->size != choice->caseCount();
  const bool needsDefault = hasHoles && !otherwise->first()->is(Opcode::Unreachable);
  if (needsDefault && endOf(otherwise) != merge) return false;
  const Block* filler = needsDefault ? otherwise : choice->successor(1);

  std::vector<Table> tables;
  for (const Instruction* phi : merge->phis()) {
    tables.push_back(fillTable(phi, choice, *range, filler));
    if (std::ranges::count(tables.back(), nullptr) != 0) return false;
  }
  branchToLookup(choice, merge, *range, tables);
  return true;
}

} // namespace miniopt
