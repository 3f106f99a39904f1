#pragma once

#include "interp/code.h"

namespace miniopt::interp {

/// Turns one function into steps.
class Translator {
public:
  Translator(const Function& function, World& world, const Watcher* watcher)
      : function_(function), world_(world), watcher_(watcher) {}
  Code run();

private:
  /// A scalar, or the first of a row.
  struct Place {
    Operand operand;
    const Type* type;

    /// A scalar is the same in every lane.
    Place lane(uint64_t index) const {
      return type->isVector()
                 ? Place{static_cast<Operand>(operand + index * cellCount(type->element())), type->element()}
                 : *this;
    }
    Place member(uint64_t index) const;
  };

  // --- translator.cpp
  Operand newCells(unsigned count) { return std::exchange(code_.frameCells, code_.frameCells + count); }
  Place scratch(const Type* type) { return {newCells(cellCount(type)), type}; }
  Place placeOf(const Value* value);
  void recycleOperands(const Instruction* instruction);
  Step& emit(Action action, Operand result = 0, Operand a = 0, Operand b = 0, uint64_t number = 0);
  void emitMove(Place to, Place from);
  void emitGuarded(FunctionRef<void()> translateIt);
  /// Does nothing unless the watcher follows the instruction.
  void emitWatch(WatchedMoment moment, const Instruction* instruction);
  void translateBlock(const Block* block);
  void translateTerminator(const Instruction* instruction);
  /// A `switch` or an `indirectbr`.
  void translateSwitch(const Instruction* instruction);
  /// Which successor a `switch` on a wide integer takes.
  Place emitWideChoice(const Instruction* instruction);
  /// Returns the step at which the edge starts.
  uint32_t emitEdge(const Block* source, const Block* destination);
  void emitPhiMoves(const Block* source, const Block* destination);
  void resolveJumps();

  // --- translate_instructions.cpp
  void translateInstruction(const Instruction* instruction);
  /// Once for each lane of the result.
  void emitOperation(Operation operation, Place result, std::initializer_list<Place> operands);
  void emitScalarOperation(Operation operation, Place result, std::span<const Place> operands);
  void emitAccess(bool stores, Place value, Operand address);
  void translateCast(const Instruction* cast);
  void translateGep(const Instruction* gep);
  void translateShuffle(const Instruction* shuffle);
  void translateAtomic(const Instruction* instruction);

  // --- translate_calls.cpp
  void translateCall(const Instruction* call);
  bool translateIntrinsic(const Instruction* call, std::string_view name);
  void translateCheckedArithmetic(const Instruction* call, Builtin builtin);
  void translateReduction(const Instruction* call, std::string_view name);

  const Function& function_;
  World& world_;
  const Watcher* watcher_;
  Code code_;
  Site site_ = 0;
  HashMap<const Value*, Operand> operands_;
  /// For a value that lives within one block, so that its cell can be used again: the uses still to come.
  HashMap<const Value*, unsigned> usesLeft_;
  std::vector<Operand> freeCells_;
  std::vector<uint32_t> blockStarts_;
};

} // namespace miniopt::interp
