// Moves through a run, forwards and backwards.
//
// A run depends only on its input, which is recorded. So a moment is known by its position, the number of
// instructions begun, and running again leads back to it. A step backwards takes two such replays: the first
// searches for the last position at which the step would stop, and the second seeks it.
#pragma once

#include "interp/debugger/breakpoints.h"
#include "interp/debugger/terms.h"
#include "interp/watcher.h"
#include "support/hash_map.h"

#include <deque>
#include <functional>

namespace miniopt::interp {

/// How far to go. A breakpoint or a watchpoint ends any motion.
struct Motion {
  enum class Unit : uint8_t { Instruction, Line, WholeRun };
  enum class Direction : uint8_t { Forwards, Backwards, FromStart };

  Unit unit;
  Direction direction = Direction::Forwards;
  uint64_t count = 1;
  /// It stops only in this many of the present frames, from the outermost. 0 is for any frame, also a new
  /// one.
  size_t frames = 0;
  bool showsResult = false;
};

struct Watchpoint {
  unsigned number;
  std::string expression;
  Term place;
  // What was last seen there.
  std::string bytes = {};
  std::string spelled = {};
};

/// Why the run stands still.
struct Halt {
  std::string notice = {};          ///< Lines for people.
  const Outcome* outcome = nullptr; ///< If it has ended.
  bool isOutputMidLine = false;
  uint64_t steps = 0; ///< As many instructions lead here from the first halt.
};

class Navigator : Watcher {
public:
  /// It may throw, which ends `run`.
  using Prompt = std::function<Motion(const Inspector&, const Halt&)>;

  explicit Navigator(Prompt prompt) : prompt_(std::move(prompt)) {}
  [[noreturn]] void run(const Module& module, const RunSettings& settings, ProgramInput& input);
  /// Makes a run that goes forwards halt. Safe in a signal handler.
  static void interrupt();

  void addWatchpoint(const Inspector& run, Watchpoint watchpoint);

  std::vector<Breakpoint> breakpoints;
  std::vector<Watchpoint> watchpoints;

private:
  enum class Mode : uint8_t { Moving, Searching, Seeking };
  struct Replay {};

  struct Activation {
    uint64_t enteredAt;
    unsigned line = 0; ///< As `lineIdOf` gives it.
  };
  struct Target {
    uint64_t position;
    std::string notice = {};
  };

  void started(const Inspector& run) override;
  void entered(const Inspector& run) override;
  void before(const Inspector& run, const Instruction* instruction) override;
  void after(const Inspector& run, const Instruction* instruction) override;
  bool takesOutput(unsigned stream, std::string_view text) override;
  void ended(const Inspector& run, const Outcome& outcome) override;

  /// The same for all instructions of one line of the source; 0 for one without a line.
  unsigned lineIdOf(const Instruction* instruction);
  bool noteLine(const Instruction* instruction, size_t depth);
  std::string noticeChanges(const Inspector& run);
  std::string noticeBreakpoint(const Inspector& run, const Instruction* instruction, bool startsLine) const;
  bool isInChosenFrame(size_t depth) const;
  bool completesUnit(size_t depth, bool startsLine) const;
  void search(const std::string& changes, const std::string& breakpoint, bool completes);
  [[noreturn]] void seek();
  void halt(const Inspector& run, const Outcome* outcome);

  Prompt prompt_;
  Mode mode_ = Mode::Moving;
  Motion motion_{Motion::Unit::Line};
  /// When each of the frames that the motion may stop in was entered.
  std::vector<uint64_t> chosenFrames_;
  std::string notice_;
  bool isOutputMidLine_ = false;

  // Of the present run.
  uint64_t position_ = 0;
  std::vector<Activation> activations_; ///< By depth. Those of calls that have returned linger.
  bool mayHaveWritten_ = false;

  uint64_t firstHalt_ = 0;
  /// Where the step backwards began, or, while seeking, where it ends.
  uint64_t goal_ = 0;
  /// The last few places for a step backwards to end. It ends at the first.
  std::deque<Target> targets_;

  HashMap<const Instruction*, unsigned> lineIds_;
  HashMap<std::string, unsigned> idsOfLines_;
};

} // namespace miniopt::interp
