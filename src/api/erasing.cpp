// miniopt_erase. It gathers all that is to go, makes sure that nothing else uses any of it, and only then
// changes the IR.
#include "analysis/global_uses.h"
#include "api/call.h"
#include "ir/names.h"

using namespace miniopt;
using namespace miniopt::api;

namespace {

class Erasure {
public:
  explicit Erasure(View& view) : view_(view) {}

  void add(Value* value) {
    if (!doomed_.insert(value).second) return;
    if (auto* instruction = value->as<Instruction>()) {
      instructions_.push_back(instruction);
    } else if (auto* block = value->as<Block>()) {
      blocks_.push_back(block);
      for (Instruction* inside : block->instructions()) add(inside);
    } else if (auto* global = value->as<Global>()) {
      globals_.push_back(global);
    } else {
      throw View::wrongKind("an instruction, block or global", value);
    }
  }

  void run() {
    for (const Block* block : blocks_) requireErasable(block);
    for (const Instruction* instruction : instructions_) requireUnused(instruction);
    if (!globals_.empty()) requireGlobalsUnused();
    view_.willEditBody();

    removePhiEntries();
    for (Instruction* instruction : instructions_) instruction->dropOperands();
    for (Instruction* instruction : instructions_) {
      view_.handles.retire(instruction);
      instruction->erase();
    }
    for (Block* block : blocks_) {
      view_.handles.retire(block);
      block->erase();
    }
    if (globals_.empty()) return;
    view_.module.eraseGlobalsIf([&](const Global* global) { return doomed_.contains(global); });
    view_.retireErasedGlobals();
  }

private:
  static Misuse stillUsed(const Value* value, const std::string& user) {
    return misuse("{} cannot be erased, since it is still used by '{}'", describe(value), user);
  }

  void requireUnused(const LocalValue* value) const {
    for (Instruction* user : value->users())
      if (!doomed_.contains(user)) throw stillUsed(value, dump(user));
  }

  void requireErasable(const Block* block) const {
    if (block->isEntry())
      throw misuse("{} is the entry block; move another before it first", describe(block));
    if (block->isAddressTaken()) throw stillUsed(block, "blockaddress");
    requireUnused(block);
  }

  void requireGlobalsUnused() const {
    view_.requireWholeModule("erase a global");
    const GlobalUses uses(view_.module);
    for (const Global* global : globals_) {
      for (const GlobalUses::Mention& mention : uses.of(global)) {
        const bool goesToo =
            doomed_.contains(mention.holder) || (mention.use && doomed_.contains(mention.use->user()));
        if (!goesToo) throw stillUsed(global, nameOf(mention.holder));
      }
    }
  }

  /// A phi's blocks are not uses, and it may name one that no longer branches to it.
  void removePhiEntries() const {
    HashSet<const Function*> searched;
    for (const Block* erased : blocks_) {
      if (!searched.insert(erased->function()).second) continue;
      for (const Block* block : erased->function()->blocks())
        for (Instruction* phi : block->phis()) removeDoomedEntries(phi);
    }
  }

  void removeDoomedEntries(Instruction* phi) const {
    for (unsigned index = phi->operandCount(); index-- > 0;)
      if (doomed_.contains(phi->incomingBlock(index))) phi->removeIncoming(index);
  }

  View& view_;
  HashSet<const Value*> doomed_;
  std::vector<Instruction*> instructions_;
  std::vector<Block*> blocks_;
  std::vector<Global*> globals_;
};

} // namespace

bool miniopt_erase(miniopt_session* session, const miniopt_value* values, size_t count) {
  return attempt(session, [&] {
    View& view = session->view();
    Erasure erasure(view);
    for (const miniopt_value value : arrayArgument(values, count)) erasure.add(view.value(value));
    erasure.run();
  });
}
