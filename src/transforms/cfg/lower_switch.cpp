// lower-switch: replaces each switch by a binary search, for a back end that knows only branches.
//
//   switch i32 %x, label %d [ i32 1, label %a        %is1 = icmp eq i32 %x, 1
//                             i32 2, label %b ]  =>  br i1 %is1, label %a, label %next
//                                                    next: %is2 = icmp eq i32 %x, 2 ...
//
// 1. Sort the cases.
// 2. Compare with the middle case, and search each half in the same way. Test a short run case by case.
// 3. Give the phis of each destination an entry for each new edge into it.
//
// Integers that are too wide to sort are all tested case by case.
#include "ir/edges.h"
#include "support/hash_map.h"
#include "transforms/pass.h"

namespace miniopt {
namespace {

// So few cases are tested one by one, since halving them would save no compare.
constexpr size_t LongestRun = 3;

class SwitchLowerer {
public:
  explicit SwitchLowerer(Instruction* choice) : choice_(choice), origin_(choice->block()), last_(origin_) {}

  void run() {
    const std::vector<Case> cases = sortedCases();
    search(origin_, cases);
    for (Block* destination : choice_->successors()) mendPhis(destination);
    choice_->erase();
  }

private:
  struct Case {
    Constant* value;
    Block* destination;
  };

  bool canOrder() const { return choice_->condition()->type()->width() <= Integer::MaxWidth; }
  Block* otherwise() const { return choice_->successor(0); }

  std::vector<Case> sortedCases() const {
    std::vector<Case> cases;
    for (unsigned index = 0; index < choice_->caseCount(); ++index)
      cases.push_back({choice_->caseValue(index), choice_->successor(index + 1)});
    if (canOrder())
      std::ranges::sort(cases, {}, [](const Case& item) { return intValue(item.value)->asSigned(); });
    return cases;
  }

  /// Ends `block` with a search among these cases.
  void search(Block* block, std::span<const Case> cases) {
    if (cases.size() <= LongestRun || !canOrder()) {
      testInTurn(block, cases);
      return;
    }
    const size_t half = cases.size() / 2;
    Block* lower = addBlock();
    Block* upper = addBlock();
    IRBuilder builder(block);
    builder.setOrigin(choice_);
    Value* isLower = builder.createCompare(Predicate::Slt, choice_->condition(), cases[half].value);
    builder.createCondBr(isLower, lower, upper);
    search(lower, cases.first(half));
    search(upper, cases.subspan(half));
  }

  void testInTurn(Block* block, std::span<const Case> cases) {
    IRBuilder builder(block);
    builder.setOrigin(choice_);
    if (cases.empty()) builder.createBr(otherwise());
    Block* current = block;
    for (const Case& item : cases) {
      const bool isLast = &item == &cases.back();
      Block* next = isLast ? otherwise() : addBlock();
      Value* matches = builder.createCompare(Predicate::Eq, choice_->condition(), item.value);
      builder.createCondBr(matches, item.destination, next);
      sources_[item.destination].push_back(current);
      if (isLast) break;
      current = next;
      builder.setInsertPoint(current);
    }
    sources_[otherwise()].push_back(current);
  }

  void mendPhis(const Block* destination) {
    std::vector<Block*>& sources = sources_[destination];
    if (sources.empty()) return; // An earlier case has the same destination.
    for (Instruction* phi : destination->phis()) {
      Value* value = phi->incomingValue(origin_);
      for (unsigned index = phi->operandCount(); index-- > 0;) {
        if (phi->incomingBlock(index) == origin_) phi->removeIncoming(index);
      }
      for (Block* source : sources) phi->addIncoming(value, source);
    }
    sources.clear();
  }

  Block* addBlock() {
    Block* block = origin_->function()->createBlock();
    origin_->function()->deriveName(block, origin_, ".case");
    block->moveAfter(last_);
    last_ = block;
    return block;
  }

  Instruction* choice_;
  Block* origin_;
  Block* last_; ///< The next new block goes after it.
  /// For each destination, where the new edges into it come from.
  HashMap<const Block*, std::vector<Block*>> sources_;
};

} // namespace

void runLowerSwitch(Function& function, FunctionContext& context) {
  size_t count = 0;
  for (const Block* block : function.blocks()) {
    if (!block->terminator()->is(Opcode::Switch)) continue;
    SwitchLowerer(block->terminator()).run();
    ++count;
  }
  context.count("switches lowered", count);
}

} // namespace miniopt
