#pragma once

#include "interp/interpreter.h"

namespace miniopt::interp {

class Inspector;

/// Follows a run, instruction by instruction. The calls to it are steps of their own, so a run that nobody
/// watches pays nothing. It may throw to abandon the run.
class Watcher {
public:
  virtual ~Watcher() = default;

  /// Asked once for each instruction. It hears nothing of the others.
  virtual bool follows(const Instruction*) const { return true; }
  virtual void started(const Inspector&) {}
  /// A call has made a new frame.
  virtual void entered(const Inspector&) {}
  /// Not for a phi: all those of a block get their values at once, on the way into it.
  virtual void before(const Inspector&, const Instruction*) = 0;
  /// For a call, once it has returned. Not for a branch or a `ret`.
  virtual void after(const Inspector&, const Instruction*) = 0;
  /// The program writes to stream 1 or 2. Returns whether that is dealt with.
  virtual bool takesOutput(unsigned /*stream*/, std::string_view /*text*/) { return false; }
  /// After a fault, the frames are still there.
  virtual void ended(const Inspector&, const Outcome&) {}
};

Outcome interpret(const Module& module, const RunSettings& settings, ProgramInput& input, Watcher& watcher);

} // namespace miniopt::interp
