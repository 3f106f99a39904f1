#pragma once

#include "interp/interpreter.h"

namespace miniopt {

/// What each opcode costs, as contests score a program. At first, each costs 1.
class Weights {
public:
  /// Takes a list such as "contest,phi=0,sdiv=30", in which later entries win. Throws UsageError.
  void read(std::string_view list);
  bool isGiven() const { return isGiven_; }

  uint64_t of(std::string_view opcode) const;
  uint64_t costOf(const OpcodeCounts& counts) const;

private:
  void set(std::string_view key, uint64_t weight);

  std::map<std::string_view, uint64_t> byOpcode_;
  uint64_t otherwise_ = 1;
  bool isGiven_ = false;
};

/// The instructions that stand in the module, whether they run or not.
OpcodeCounts countInstructions(const Module& module);

} // namespace miniopt
