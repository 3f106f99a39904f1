// my-mem2reg: keeps local variables in SSA values instead of memory.
//
// 1. Find the slots: the allocas of the entry block that are only loaded and stored.
// 2. Place a phi for a slot in the iterated dominance frontier of the blocks that store to it.
// 3. Rename: a load gives what was last stored. A block starts with its phi, or else with the value that
//    its immediate dominator ends with.
// 4. Prune the phis that nothing needs.
#include <miniopt/miniopt.hpp>

#include <map>
#include <set>

using namespace miniopt;

namespace {

/// For each slot, the value that it holds.
using Contents = std::map<Value, Value>;

bool isPlainAccess(const Instruction& user, const Instruction& slot) {
  if (user.has("volatile") || user.has("atomic")) return false;
  if (user.opcode() == "load") return user.type().bare() == slot.contentType().bare();
  // Storing the slot's own address lets it escape.
  return user.opcode() == "store" && user.operand(0) != slot &&
         user.operand(0).type().bare() == slot.contentType().bare();
}

bool isPromotable(const Instruction& slot, PassContext& context) {
  if (slot.opcode() != "alloca" || !slot.operands().empty()) return false;
  for (const Instruction& user : slot.users()) {
    if (isPlainAccess(user, slot)) continue;
    context.missed(slot, slot.spelling() + " stays in memory, because of: " + user.dump());
    return false;
  }
  return true;
}

class Promotion {
public:
  explicit Promotion(const std::vector<Value>& slots) {
    for (const Value& slot : slots) {
      unset_[slot] = slot.contentType().constant("undef");
      placePhis(slot);
    }
  }

  void rename(const Function& function) {
    // In this order a block comes after its dominators.
    for (const Block& block : function.reversePostorder()) renameIn(block);
    for (const Block& block : function.blocks())
      if (!block.isReachable()) clearOut(block);
    for (const auto& [phi, slot] : slotOfPhi_)
      for (const Block& source : phi.block().predecessors()) phi.addEntry(atEnd_[source][slot], source);
  }

  /// Those that only other unneeded phis use.
  std::vector<Value> unneededPhis() const {
    std::set<Value> unneeded;
    std::vector<Value> pending;
    for (const auto& [phi, slot] : slotOfPhi_) {
      unneeded.insert(phi);
      for (const Instruction& user : phi.users())
        if (slotOfPhi_.count(user) == 0) pending.push_back(phi);
    }
    while (!pending.empty()) {
      const Value needed = pending.back();
      pending.pop_back();
      if (unneeded.erase(needed) == 0) continue;
      for (const Value& operand : needed.operands()) pending.push_back(operand);
    }
    return {unneeded.begin(), unneeded.end()};
  }

private:
  void placePhis(const Value& slot) {
    std::vector<Block> pending;
    for (const Instruction& user : slot.users())
      if (user.opcode() == "store") pending.push_back(user.block());
    std::set<Block> hasPhi;
    while (!pending.empty()) {
      const Block block = pending.back();
      pending.pop_back();
      for (const Block& join : block.dominanceFrontier()) {
        if (!hasPhi.insert(join).second) continue;
        const Instruction phi = IRBuilder(join).createPhi(slot.contentType());
        phi.setName(slot.name());
        slotOfPhi_[phi] = slot;
        pending.push_back(join); // A phi defines the variable too.
      }
    }
  }

  /// Empty unless the instruction loads or stores a slot.
  Value slotOf(const Instruction& instruction) const {
    const std::string opcode = instruction.opcode();
    if (opcode != "load" && opcode != "store") return {};
    const Value address = instruction.operand(opcode == "load" ? 0 : 1);
    return unset_.count(address) != 0 ? address : Value();
  }

  void renameIn(const Block& block) {
    const Block dominator = block.immediateDominator();
    Contents contents = dominator ? atEnd_[dominator] : unset_;
    for (const Instruction& instruction : block.instructions()) {
      if (slotOfPhi_.count(instruction) != 0) contents[slotOfPhi_[instruction]] = instruction;
      const Value slot = slotOf(instruction);
      if (!slot) continue;
      if (instruction.opcode() == "load")
        instruction.replaceUses(contents[slot]);
      else
        contents[slot] = instruction.operand(0);
      instruction.erase();
    }
    atEnd_[block] = contents;
  }

  /// For a block that never runs, where any value will do.
  void clearOut(const Block& block) {
    for (const Instruction& instruction : block.instructions()) {
      const Value slot = slotOf(instruction);
      if (!slot) continue;
      if (instruction.opcode() == "load") instruction.replaceUses(unset_[slot]);
      instruction.erase();
    }
    atEnd_[block] = unset_;
  }

  Contents unset_;
  std::map<Instruction, Value> slotOfPhi_;
  std::map<Block, Contents> atEnd_;
};

void promote(const Function& function, PassContext& context) {
  std::vector<Value> slots;
  for (const Instruction& instruction : function.entry().instructions())
    if (isPromotable(instruction, context)) slots.push_back(instruction);
  if (slots.empty()) return;

  Promotion promotion(slots);
  promotion.rename(function);
  context.module.erase(promotion.unneededPhis());
  context.module.erase(slots);
  context.count("allocas promoted", slots.size());
}

} // namespace

MINIOPT_PLUGIN(host) {
  host.addFunctionPass({"my-mem2reg", "Keep local variables in SSA values", "", MINIOPT_PARALLEL}, promote);
}
