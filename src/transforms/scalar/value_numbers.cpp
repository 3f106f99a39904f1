#include "transforms/scalar/value_numbers.h"

#include "ir/fold.h"
#include "ir/restrictions.h"
#include "support/hash_map.h"
#include "transforms/utils/expression_key.h"

#include <algorithm>

namespace miniopt {
namespace {

// Each expression that uses a phi is looked up once for each edge into the phi's block.
constexpr size_t MostTranslatedEdges = 16;

using Numbers = ExpressionKey::Operands;

bool isIntegerOne(const Value* value) { return intValue(value) && intValue(value)->isOne(); }

/// For a commutative operation, the caller tries both orders.
Value* applyIdentity(const Instruction* operation, Value* left, Value* right) {
  using enum Opcode;
  if (left == right) {
    if (operation->isAnyOf(Sub, Xor)) return makeZero(operation->type());
    if (operation->isAnyOf(And, Or)) return left;
    if (operation->is(ICmp))
      return makeInt(operation->type(), holdsFor(operation->predicate(), outcome::Equal) ? 1 : 0);
  }
  if (isZero(right) && operation->isAnyOf(Add, Sub, Or, Xor, Shl, LShr, AShr)) return left;
  if (isZero(right) && operation->isAnyOf(Mul, And)) return right;
  if (isIntegerOne(right) && operation->isAnyOf(Mul, SDiv, UDiv)) return left;
  return nullptr;
}

/// Step 2b.
Value* evaluateNumbers(const Instruction* operation, const Numbers& operands) {
  SmallVector<Constant*> constants;
  for (Value* operand : operands)
    if (auto* constant = operand->as<Constant>()) constants.push_back(constant);
  if (constants.size() == operands.size()) {
    if (Constant* folded = foldInstruction(operation, constants)) return folded;
  }
  if (operands.size() != 2) return nullptr;
  if (Value* result = applyIdentity(operation, operands[0], operands[1])) return result;
  return isCommutative(operation->opcode()) ? applyIdentity(operation, operands[1], operands[0]) : nullptr;
}

ExpressionKey keyWithFlags(const Instruction* operation, const Numbers& operands) {
  ExpressionKey key = ExpressionKey::of(operation, operands);
  key.flags = operation->flags();
  return key;
}

/// Null if they differ. An entry that has no number yet agrees with all.
Value* commonNumberOf(const Numbers& entries) {
  Value* common = nullptr;
  for (Value* entry : entries) {
    if (common && entry && entry != common) return nullptr;
    if (entry) common = entry;
  }
  return common;
}

class Numberer {
public:
  Numberer(const Function& function, const DominatorTree& tree)
      : tree_(tree), numbers_(function), sources_(function), placeOfSource_(function) {
    for (const Block* source : tree.reversePostorder()) {
      for (const Block* block : source->successors())
        if (sources_[block].empty() || sources_[block].back() != source) sources_[block].push_back(source);
    }
  }

  const ValueNumbers& numbers() const { return numbers_; }

  /// Step 2. Returns whether a number has changed.
  bool runRound() {
    lastTable_ = std::exchange(table_, {});
    choices_.clear();
    bool hasChanged = false;
    for (const Block* block : tree_.reversePostorder()) {
      for (size_t place = 0; place < sources_[block].size(); ++place)
        placeOfSource_[sources_[block][place]] = place;
      for (Instruction* instruction : block->instructions()) {
        Value* number = findNumber(instruction);
        hasChanged |= number != numbers_[instruction];
        numbers_[instruction] = number;
      }
    }
    return hasChanged;
  }

private:
  /// Says that a class is a phi of `block`, or would be if there were one with these entries.
  struct Choice {
    const Block* block = nullptr;
    Numbers entries; ///< In the order of `sources_[block]`.
  };

  Value* numberOf(Value* value) const { return value->is<Instruction>() ? numbers_[value] : value; }

  Value* findNumber(Instruction* instruction) {
    // Metadata, or a flag on a phi, may make poison where an equal value has none.
    if (!instruction->attachments().empty()) return instruction;
    if (isPhi(instruction) && instruction->flags() == 0 && hasConstants(instruction->type()))
      return numberPhi(instruction);
    return isPlainExpression(instruction) ? numberExpression(instruction) : instruction;
  }

  Value* numberPhi(Instruction* phi) {
    const Block* block = phi->block();
    Numbers entries(sources_[block].size());
    for (unsigned index = 0; index < phi->operandCount(); ++index) {
      const Block* source = phi->incomingBlock(index);
      if (tree_.isReachable(source)) entries[placeOfSource_[source]] = numberOf(phi->operand(index));
    }
    if (Value* common = commonNumberOf(entries)) return common;
    choices_[phi] = {block, entries};
    return table_.emplace(ExpressionKey::ofPhi(block, entries), phi).first->second;
  }

  Value* numberExpression(Instruction* expression) {
    Numbers operands;
    for (Value* operand : expression->operands()) operands.push_back(numberOf(operand));
    if (Value* result = evaluateNumbers(expression, operands)) return result;
    const ExpressionKey key = keyWithFlags(expression, operands);
    if (Value* twin = lookup(table_, key)) return twin;
    Value* phi = findPhiOfExpressions(expression, operands);
    return table_[key] = phi ? phi : expression;
  }

  /// Step 2d. If only the phi is lacking, a note of that may yet serve the users of the expression.
  Value* findPhiOfExpressions(const Instruction* expression, const Numbers& operands) {
    const Block* block = blockToTranslateAt(operands);
    if (!block || sources_[block].size() > MostTranslatedEdges) return nullptr;
    Choice choice{block, {}};
    for (size_t edge = 0; edge < sources_[block].size(); ++edge) {
      Value* entry = numberAlongEdge(expression, operands, block, edge);
      if (!entry) return nullptr;
      choice.entries.push_back(entry);
    }
    Value* common = commonNumberOf(choice.entries);
    if (common && common->is<Constant>()) return common;
    choices_[expression] = choice;
    return lookup(table_, ExpressionKey::ofPhi(block, choice.entries));
  }

  /// Null unless the class is a phi, or could be.
  const Block* blockOfChoice(const Value* number) const {
    const auto found = choices_.find(number);
    return found == choices_.end() ? nullptr : found->second.block;
  }

  /// A block of which some operands are phis, and before which the others are fixed; or null.
  const Block* blockToTranslateAt(const Numbers& operands) const {
    for (const Value* candidate : operands) {
      const Block* block = blockOfChoice(candidate);
      const auto suits = [&](const Value* number) {
        const auto* first = number->as<Instruction>();
        if (!first || blockOfChoice(number) == block) return true;
        return first->block() != block && tree_.dominates(first->block(), block);
      };
      if (block && std::ranges::all_of(operands, suits)) return block;
    }
    return nullptr;
  }

  /// The number that the expression has if control comes into `block` by that edge; null if it has none.
  Value* numberAlongEdge(const Instruction* expression, Numbers operands, const Block* block,
                         size_t edge) const {
    for (Value*& operand : operands) {
      if (blockOfChoice(operand) == block) operand = choices_.at(operand).entries[edge];
      if (!operand) return nullptr;
    }
    if (Value* result = evaluateNumbers(expression, operands)) return result;
    const ExpressionKey key = keyWithFlags(expression, operands);
    // What comes along a back edge has not been visited in this round.
    const bool isBackEdge = tree_.dominates(block, sources_[block][edge]);
    return lookup(isBackEdge ? lastTable_ : table_, key);
  }

  const DominatorTree& tree_;
  ValueNumbers numbers_;
  /// The reachable predecessors, each once.
  BlockTable<std::vector<const Block*>> sources_;
  BlockTable<size_t> placeOfSource_; ///< In the `sources_` of the current block.
  HashMap<ExpressionKey, Value*> table_;
  HashMap<ExpressionKey, Value*> lastTable_;
  HashMap<const Value*, Choice> choices_; ///< By number.
};

} // namespace

std::optional<ValueNumbers> numberValues(const Function& function, const DominatorTree& tree,
                                         const std::function<void(const ValueNumbers&)>& watcher) {
  Numberer numberer(function, tree);
  for (unsigned round = 0; round < MostNumberingRounds; ++round) {
    const bool hasChanged = numberer.runRound();
    if (watcher) watcher(numberer.numbers());
    if (!hasChanged) return numberer.numbers();
  }
  return std::nullopt;
}

} // namespace miniopt
