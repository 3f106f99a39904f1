#pragma once

#include "interp/code.h"
#include "interp/program_input.h"
#include "interp/random_numbers.h"

#include <deque>

namespace miniopt::interp {

/// One run of one program. Calls do not use the host's stack, so recursion is limited by memory alone.
class Machine {
public:
  Machine(const Module& module, const RunSettings& settings, ProgramInput& source, Watcher* watcher);
  Outcome run();

  // --- For the library
  /// Calls a function of the program with pointers, and returns its result.
  Cell callBack(uint64_t function, std::span<const uint64_t> pointers);
  void write(unsigned stream, std::string_view text);
  uint64_t stepsTaken() const { return world.settings.maxSteps - stepsLeft_; }
  size_t localCount() const { return locals_.size(); }
  void releaseLocals(size_t count, Site site);
  /// Where the current function's variadic arguments are.
  uint64_t variadicArea() const { return frames_.back().variadicArea; }
  /// Whether one that takes two slots starts at an even one, as everywhere but on i386.
  bool alignsVariadicPairs() const;

  /// Where the program's `errno` is.
  uint64_t errnoAddress();
  void setErrno(int number) { world.memory.store<uint32_t>(errnoAddress(), {static_cast<uint32_t>(number)}); }

  struct ExitHandler {
    uint64_t function;
    uint64_t argument = 0;
  };

  World world;
  Stream input;
  /// What the library remembers between calls, by name.
  std::map<std::string_view, uint64_t> state;
  std::vector<ExitHandler> exitHandlers;
  RandomNumbers random;

private:
  friend class Inspector;

  struct Frame {
    Code* code;
    Step* step; ///< While it is not running.
    size_t base;
    size_t firstLocal;
    uint64_t variadicArea = 0;
  };

  // --- machine.cpp
  /// Until only so many frames are left.
  void execute(size_t depth);
  void executeSlowly(Step& step, Code& code, Cell* frame);
  void compute(const Step& step, const Code& code, Cell* frame);
  void computeWide(const Step& step, const Code& code, Cell* frame);
  void tellWatcher(Step& step, const Code& code, Cell* frame);
  void accessLane(const Step& step, const Cell* source, const Cell& index, Cell* result) const;

  // --- machine_calls.cpp
  void resolve(CallSite& site, uint64_t address);
  /// Pushes a frame, or runs a library function.
  void call(const Step& step);
  Frame& pushFrame(Code& code);
  void passArguments(const CallSite& site, const Frame& caller, Frame& callee, Site where);
  uint64_t packVariadic(const CallSite& site, size_t first, const Frame& caller, Site where);
  void leave(const Step& step, const Cell* values);
  const Cell* cellsAt(const Frame& frame, Operand operand) const {
    return (operand & IsConstant) != 0 ? frame.code->constants.data() + (operand & ~IsConstant)
                                       : cells_.data() + frame.base + operand;
  }
  void callListed(std::string_view list, bool backwards);
  /// Returns the address of `argv`.
  uint64_t placeArguments();
  int runMain();

  // --- machine_outcome.cpp
  void describe(const Stop& stop, Outcome& outcome) const;
  void explainOrigin(Origin origin, Diagnostic& report) const;
  Profile profile() const;

  std::deque<Code> codes_;
  HashMap<const Function*, Code*> codeOf_;
  std::vector<Frame> frames_;
  std::vector<Cell> cells_;
  std::vector<uint64_t> locals_;

  uint64_t stepsLeft_;
  Watcher* watcher_; ///< Mostly null.
  /// The frames up to here are waiting for a library function that has called back.
  size_t floor_ = 0;
  unsigned callBackDepth_ = 0;
  Cell returned_;
  std::string captured_;
  /// The operands with which each site last made poison.
  HashMap<Site, std::pair<const Operation*, std::array<Scalar, 3>>> poisonings_;
};

} // namespace miniopt::interp
