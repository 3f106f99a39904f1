#pragma once

#include "ir/function.h"

#include <vector>

namespace miniopt {

/// Instructions to look at again. Each is in the list once at most, and erased ones never come out.
class Worklist {
public:
  void push(Instruction* instruction) {
    if (instruction->id() >= isListed_.size())
      isListed_.resize(instruction->function()->valueIdLimit() + SpareIds);
    if (isListed_[instruction->id()]) return;
    isListed_[instruction->id()] = true;
    items_.push_back(instruction);
  }
  void pushUsers(const LocalValue* value) {
    for (Instruction* user : value->users()) push(user);
  }

  /// The one pushed last, or null.
  Instruction* pop() {
    while (!items_.empty()) {
      Instruction* instruction = items_.back();
      items_.pop_back();
      isListed_[instruction->id()] = false;
      if (!instruction->isErased()) return instruction;
    }
    return nullptr;
  }

private:
  // Room for instructions yet to be made, so that not each of them resizes the table.
  static constexpr size_t SpareIds = 64;

  std::vector<Instruction*> items_;
  std::vector<uint8_t> isListed_;
};

} // namespace miniopt
