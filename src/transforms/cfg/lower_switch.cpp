// lower-switch: replaces each switch by a binary search, for a back end that knows only branches.
//
//   switch i32 %x, label %d [ i32 1, label %a        %is1 = icmp eq i32 %x, 1
//                             i32 2, label %b ]  =>  br i1 %is1, label %a, label %next
//                                                    next: %is2 = icmp eq i32 %x, 2 ...
#include "ir/edges.h"
#include "support/hash_map.h"
#include "transforms/pass.h"

namespace miniopt {
namespace {

// So few cases are tested one by one.
constexpr size_t LongestRun = 3;

class SwitchLowerer {
public:
  explicit SwitchLowerer(Instruction* choice) : choice_(choice), origin_(choice->block()), last_(origin_) {}

  void run() {
    std::vector<Case> cases;
    for (unsigned index = 0; index < choice_->caseCount(); ++index)
      cases.push_back({choice_->caseValue(index), choice_->successor(index + 1)});
    canOrder_ = choice_->condition()->type()->width() <= Integer::MaxWidth;
    if (canOrder_)
      std::ranges::sort(cases, {}, [](const Case& item) { return intValue(item.value)->asSigned(); });
    search(origin_, cases);

    for (Block* destination : choice_->successors()) {
      const std::vector<Block*> sources = std::exchange(sources_[destination], {});
      for (Instruction* phi :
           sources.empty() ? NodeRange<Instruction, isPhi>(nullptr) : destination->phis()) {
        Value* value = phi->incomingValue(origin_);
        for (unsigned index = phi->operandCount(); index-- > 0;)
          if (phi->incomingBlock(index) == origin_) phi->removeIncoming(index);
        for (Block* source : sources) phi->addIncoming(value, source);
      }
    }
    choice_->erase();
  }

private:
  struct Case {
    Constant* value;
    Block* destination;
  };

  Block* addBlock() {
    Block* block = origin_->function()->createBlock();
    origin_->function()->deriveName(block, origin_, ".case");
    block->moveAfter(std::exchange(last_, block));
    return block;
  }

  Block* leaveTo(Block* destination, Block* source) {
    sources_[destination].push_back(source);
    return destination;
  }

  void search(Block* block, std::span<const Case> cases) {
    IRBuilder builder(block);
    builder.setOrigin(choice_);
    if (cases.empty()) return void(builder.createBr(leaveTo(choice_->successor(0), block)));
    if (cases.size() > LongestRun && canOrder_) {
      const size_t half = cases.size() / 2;
      Block* lower = addBlock();
      Block* upper = addBlock();
      builder.createCondBr(builder.createCompare(Predicate::Slt, choice_->condition(), cases[half].value),
                           lower, upper);
      search(lower, cases.first(half));
      return search(upper, cases.subspan(half));
    }
    for (const Case& item : cases) {
      Block* next = &item == &cases.back() ? leaveTo(choice_->successor(0), block) : addBlock();
      builder.createCondBr(builder.createCompare(Predicate::Eq, choice_->condition(), item.value),
                           leaveTo(item.destination, block), next);
      builder.setInsertPoint(block = next);
    }
  }

  Instruction* choice_;
  Block* origin_;
  Block* last_;
  bool canOrder_ = true;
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
