// Runs a module's `main`, and stops at the first undefined behaviour.
#pragma once

#include "ir/function.h"
#include "support/diagnostic.h"

#include <map>

namespace miniopt {

class ProgramInput;

struct RunSettings {
  uint64_t maxSteps = 100'000'000'000;
  uint64_t maxMegabytes = 4096;
  uint64_t maxDepth = 4'000'000;
  /// A version that takes this many times the instructions of its original is taken to be stuck.
  uint64_t maxSlowdown = 50;
  /// What `main` gets after the program's name.
  std::vector<std::string> arguments = {};
  /// Without it, arithmetic wraps and shifts as on x86-64, whatever its flags promise.
  bool checksPoison = true;
  /// Keep standard output in the outcome, and drop standard error.
  bool captures = false;
  /// Picks among the choices that the IR leaves open: addresses, the bits of NaNs, and what `freeze` gives.
  unsigned variation = 0;
  /// Without it, uninitialized bits are one more such choice.
  bool checksInitialization = true;
};

enum class Ending : uint8_t { Exit, Abort, UndefinedBehaviour, Unsupported, Limit };

/// By the opcode's name.
using OpcodeCounts = std::map<std::string_view, uint64_t>;

struct Profile {
  struct Row {
    std::string function;
    uint64_t calls;
    uint64_t instructions = 0;
    OpcodeCounts opcodes = {};
  };
  std::vector<Row> functions; ///< Those that ran.
  OpcodeCounts opcodes;
  uint64_t total = 0;

  /// That of another run of the same module.
  void add(const Profile& other);
};

struct Outcome {
  Ending ending = Ending::Exit;
  /// The program's own, or the one that stands for the ending.
  int status = 0;
  std::string output; ///< If it was captured.
  Profile profile;

  // These are for any ending but `Exit`.
  std::string_view kind; ///< Such as "out-of-bounds".
  Diagnostic report;
  std::string function;
};

/// The module must define `main`.
Outcome interpret(const Module& module, const RunSettings& settings, ProgramInput& input);
bool definesMain(const Module& module);

} // namespace miniopt
