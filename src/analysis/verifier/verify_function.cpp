// Checks how a body hangs together: blocks, phis and dominance.
#include "analysis/dominators.h"
#include "analysis/verifier/checks.h"
#include "analysis/verifier/rules.h"
#include "ir/names.h"
#include "support/error_limit.h"
#include "support/hash_map.h"
#include "support/parallel.h"
#include "support/text.h"

#include <algorithm>

namespace miniopt {
namespace {

// A longer list of blocks is shown with its middle left out.
constexpr size_t LongestList = 12;

std::string listBlocks(std::span<const Block* const> blocks, std::string_view separator) {
  std::string text;
  for (size_t index = 0; index < blocks.size(); ++index) {
    const bool isShown = index < LongestList / 2 || index + LongestList / 2 >= blocks.size();
    if (isShown || index == LongestList / 2)
      text.append(index == 0 ? "" : separator).append(isShown ? nameOf(blocks[index]) : "...");
  }
  return text;
}

/// A shortest path from the entry to `target` on which `definition` has not been computed.
std::vector<const Block*> pathAround(const Instruction* definition, const Block* target) {
  const Function* function = target->function();
  std::vector<const Block*> cameFrom(function->blockIdLimit());
  std::vector<const Block*> queue{function->entry()};
  for (size_t next = 0; next < queue.size(); ++next) {
    const Block* block = queue[next];
    for (const Block* successor : block->successors()) {
      const bool computes = block == definition->block() &&
                            (!definition->is(Opcode::Invoke) || successor == definition->successor(0));
      if (computes || cameFrom[successor->id()] || successor->isEntry()) continue;
      cameFrom[successor->id()] = block;
      queue.push_back(successor);
    }
  }
  std::vector<const Block*> path;
  for (const Block* block = target; block; block = cameFrom[block->id()]) path.push_back(block);
  std::ranges::reverse(path);
  return path;
}

class FunctionVerifier {
public:
  FunctionVerifier(const Function& function, Scrutiny scrutiny, Diagnostics& diagnostics)
      : function_(function), scrutiny_(scrutiny), diagnostics_(diagnostics),
        entries_(function.blockIdLimit()) {}

  void run() {
    if (scrutiny_ == Scrutiny::Changed && !passes([&] { checkStructure(); })) return;
    for (const Block* block : function_.blocks()) {
      if (diagnostics_.isFull()) return;
      passes([&] { checkEdgesInto(block); });
      // One wrong edge makes every phi of the block wrong, so only the first is reported.
      passes([&] {
        for (const Instruction* phi : block->phis()) checkPhiEntries(phi);
      });
      for (const Instruction* instruction = block->first(); instruction; instruction = instruction->next()) {
        const bool isValid = passes([&] {
          checkPlace(instruction);
          checkInstruction(instruction, scrutiny_);
          checkOperands(instruction);
        });
        if (!isValid && diagnostics_.isFull()) return;
      }
    }
  }

private:
  template <class Check>
  bool passes(const Check& check) {
    try {
      check();
      return true;
    } catch (const Diagnostic& error) {
      diagnostics_.add(error);
      return false;
    }
  }

  bool isLiveHere(const Value* value) const {
    if (!value) return false;
    if (const auto* instruction = value->as<Instruction>())
      return !instruction->isErased() && instruction->function() == &function_ &&
             !instruction->block()->isErased();
    if (const auto* block = value->as<Block>()) return !block->isErased() && block->function() == &function_;
    if (const auto* argument = value->as<Argument>()) return argument->function() == &function_;
    return value->is<Global>() ? !value->as<Global>()->isErased() : value->is<Constant>();
  }

  static void checkEndAndUsers(const Block* block) {
    if (block->empty() || !block->terminator()->isTerminator())
      throw errorAt(block->offset(), "the block '{}' has no terminator", nameOf(block));
    for (const Instruction* user : block->users())
      if (user->isErased() || !user->isTerminator())
        throw errorAt(block->offset(), "the block '{}' is used, but not by a terminator", nameOf(block));
  }

  void checkOperandsAreLive(const Instruction* instruction) const {
    for (const Value* operand : instruction->operands())
      if (!isLiveHere(operand))
        throw errorAt(instruction->offset(), "an operand of this '{}' no longer exists in this function",
                      info(instruction->opcode()).name);
    for (unsigned index = 0; isPhi(instruction) && index < instruction->operandCount(); ++index)
      if (!isLiveHere(instruction->incomingBlock(index)))
        throw errorAt(instruction->offset(), "this phi names a block that no longer exists");
  }

  /// What only a faulty pass can get wrong, and what the other checks take for granted.
  void checkStructure() const {
    HashSet<std::string_view> names;
    const auto checkName = [&](const LocalValue* value) {
      if (value->hasInputName() && !names.insert(value->name()).second)
        throw errorAt(value->offset(), "two values are named '{}'", nameOf(value));
    };
    std::ranges::for_each(function_.arguments(), checkName);
    for (const Block* block : function_.blocks()) {
      checkName(block);
      checkEndAndUsers(block);
      for (const Instruction* instruction : block->instructions()) {
        checkName(instruction);
        if (instruction->isTerminator() && instruction->next())
          throw errorAt(instruction->offset(), "a terminator stands in the middle of '{}'", nameOf(block));
        checkOperandsAreLive(instruction);
      }
    }
  }

  static bool isUnwindEdge(const Use& edge) {
    const Instruction* from = edge.user();
    if (from->is(Opcode::Invoke)) return edge.operandIndex() + 1 == from->operandCount();
    return from->is(Opcode::CleanupRet) || from->is(Opcode::CatchSwitch);
  }

  static void checkEdgesInto(const Block* block) {
    const bool isPad = block->isExceptionPad();
    for (const Use& edge : block->uses()) {
      if (block->isEntry())
        throw errorAt(offsetOfMention(edge.user(), block), "nothing may branch to the entry block")
            .note(block->offset(), "'{}' is the entry block, since it comes first", nameOf(block))
            .hint("start the function with a new block that only does 'br label {}'", nameOf(block));
      if (isUnwindEdge(edge) != isPad)
        throw errorAt(offsetOfMention(edge.user(), block), "{}",
                      isPad ? "only an exception may enter this block"
                            : "a block that an exception enters must start with 'landingpad'")
            .note(block->offset(), "the block starts here");
    }
  }

  void checkPhiEntries(const Instruction* phi) {
    const Block* block = phi->block();
    for (const Block* source : block->predecessors()) ++entries_[source->id()].unmatched;
    std::vector<const Block*> extra;
    std::vector<const Block*> missing;
    const Block* ambiguous = nullptr;
    for (unsigned index = 0; index < phi->operandCount(); ++index) {
      const Block* source = phi->incomingBlock(index);
      Entry& entry = entries_[source->id()];
      if (entry.unmatched == 0) {
        extra.push_back(source);
        continue;
      }
      if (entry.value && entry.value != phi->operand(index)) ambiguous = source;
      entry = {entry.unmatched - 1, phi->operand(index)};
    }
    for (const Block* source : block->predecessors())
      if (std::exchange(entries_[source->id()], {}).unmatched != 0) missing.push_back(source);
    if (ambiguous)
      throw errorAt(phi->offset(), "this phi has two different values for '{}'", nameOf(ambiguous));
    if (!missing.empty() || !extra.empty()) throw explainPhi(phi, missing, extra);
  }

  static Diagnostic explainPhi(const Instruction* phi, std::vector<const Block*>& missing,
                               const std::vector<const Block*>& extra) {
    std::ranges::sort(missing, {}, &Block::id);
    const std::string block = nameOf(phi->block());
    std::string faults = missing.empty() ? "" : "it has no entry for " + listBlocks(missing, ", ");
    if (!extra.empty())
      faults += (missing.empty() ? "it has" : ", and") + (" an extra entry for " + listBlocks(extra, ", "));
    Diagnostic error = errorAt(extra.empty() ? phi->offset() : offsetOfMention(phi, extra[0]),
                               "this phi does not match the predecessors of '{}': {}", block, faults);
    if (!missing.empty())
      error.note(missing[0]->terminator()->offset(), "'{}' branches to '{}' here", nameOf(missing[0]), block);
    if (!extra.empty())
      error.note(extra[0]->terminator()->offset(), "'{}' ends here, with {} to '{}'", nameOf(extra[0]),
                 countOf(std::ranges::count(extra[0]->successors(), phi->block()), "edge"), block);
    if (!missing.empty() && !missing[0]->hasName() && missing[0]->isUnused() && !missing[0]->isEntry())
      return error.hint("'{}' is the hidden block that starts after a terminator; emit nothing between a "
                        "terminator and the next label",
                        nameOf(missing[0]));
    return error.hint("a phi has one entry for each edge into its block, even from unreachable code, and "
                      "names the block that branches");
  }

  void checkPlace(const Instruction* instruction) const {
    const Instruction* before = instruction->previous();
    const bool isPad = isExceptionPad(instruction->opcode());
    if ((isPhi(instruction) || isPad) && before && !isPhi(before))
      throw errorAt(instruction->offset(), "a '{}' must stand at the top of its block",
                    info(instruction->opcode()).name)
          .note(before->offset(), "this comes before it");
    if ((isPad || instruction->is(Opcode::Resume)) && !function_.personality)
      throw errorAt(instruction->offset(), "'{}' needs a 'personality' on its function",
                    info(instruction->opcode()).name)
          .note(function_.offset, "the function is defined here");
    if (instruction->is(Opcode::LandingPad) && instruction->operandCount() == 0 &&
        !instruction->hasFlag(flag::Cleanup))
      throw errorAt(instruction->offset(), "a landingpad needs 'cleanup' or a clause");
  }

  /// Before mem2reg nearly every use is of this kind, and then no dominator tree is needed.
  static bool isPlainlyAvailable(const Instruction* definition, const Use& use) {
    if (definition->isTerminator()) return false;
    if (definition->block() != blockOfUse(use)) return definition->block()->isEntry();
    return isPhi(use.user()) || definition->comesBefore(use.user());
  }

  static bool mayNameIntrinsic(const Use& use) {
    const Instruction* user = use.user();
    if (!user->isCall()) return false;
    const bool isInBundle = use.operandIndex() > user->argumentCount();
    return use.operandIndex() == 0 ||
           (isInBundle && bundleOperand(user, "clang.arc.attachedcall") == use.get());
  }

  void checkOperands(const Instruction* instruction) {
    for (const Use& use : instruction->operandUses()) {
      const Value* value = use.get();
      if (const auto* definition = value->as<Instruction>()) {
        if (isPlainlyAvailable(definition, use)) continue;
        if (!tree_) tree_.emplace(function_);
        if (!tree_->isAvailable(definition, use) && tree_->isReachable(blockOfUse(use)))
          throw explainDominance(definition, use);
      } else if (value->is<Function>() && value->as<Function>()->isIntrinsic() && !mayNameIntrinsic(use)) {
        throw errorAt(offsetOfMention(instruction, value), "the intrinsic '{}' can only be called",
                      nameOf(value));
      }
    }
  }

  static Diagnostic explainDominance(const Instruction* definition, const Use& use) {
    const Instruction* user = use.user();
    const std::string name = nameOf(definition);
    const SourceOffset offset = offsetOfMention(user, definition);
    if (definition == user && !isPhi(user))
      return errorAt(offset, "'{}' is used in its own definition", name)
          .hint("a value never changes; give the result a new name, and merge the two with a 'phi'");
    if (definition->block() == blockOfUse(use) && !definition->isTerminator())
      return errorAt(offset, "'{}' is used before its definition", name)
          .note(definition->offset(), "it is defined here, later in the same block");
    return errorAt(offset, "the definition of '{}' does not dominate this use", name)
        .note(definition->offset(), "it is defined here, in '{}', and the path {} skips that",
              nameOf(definition->block()), listBlocks(pathAround(definition, blockOfUse(use)), " -> "))
        .hint("{}",
              definition->is(Opcode::Alloca)
                  ? "put every 'alloca' in the entry block"
                  : "define it before the paths split, merge it with a 'phi', or keep it in an 'alloca'");
  }

  struct Entry {
    uint32_t unmatched = 0;
    const Value* value = nullptr;
  };

  const Function& function_;
  Scrutiny scrutiny_;
  Diagnostics& diagnostics_;
  std::optional<DominatorTree> tree_;
  std::vector<Entry> entries_; ///< By block id; all empty between phis.
};

} // namespace

void verifyFunction(const Function& function, Scrutiny scrutiny, Diagnostics& diagnostics) {
  if (!function.hasBody()) return;
  const size_t earlierErrors = diagnostics.errorCount();
  FunctionVerifier(function, scrutiny, diagnostics).run();
  if (diagnostics.errorCount() == earlierErrors && mustKeepRules(function.module(), scrutiny))
    checkBodyRules(function, diagnostics);
}

void verifyFunctions(std::span<Function* const> functions, Scrutiny scrutiny, unsigned threads,
                     Diagnostics& diagnostics) {
  std::vector<Diagnostics> found(functions.size());
  ErrorLimit limit;
  parallelFor(functions.size(), threads, [&](size_t index, unsigned) {
    if (limit.isReachedBefore(index)) return;
    verifyFunction(*functions[index], scrutiny, found[index]);
    limit.count(index, found[index].errorCount());
  });
  for (const Diagnostics& errors : found) diagnostics.append(errors);
}

} // namespace miniopt
