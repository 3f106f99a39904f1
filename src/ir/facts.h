// What passes have learnt about a module that its text does not say. The runner owns it, lends it to the
// module's context for the time of a run, and drops what a pass may have made untrue. `print<facts>` shows
// it.
#pragma once

#include "ir/context.h"
#include "ir/function.h"
#include "support/hash_map.h"
#include "support/small_vector.h"

#include <bitset>

namespace miniopt {

/// A set of global variables. It may seem to hold more than were added, never fewer.
class GlobalSet {
public:
  void add(const Global* global) { bits_.set(global->id() % bits_.size()); }
  void add(const GlobalSet& other) { bits_ |= other.bits_; }
  bool mayHold(const Global* global) const { return bits_[global->id() % bits_.size()]; }
  bool operator==(const GlobalSet&) const = default;

private:
  std::bitset<256> bits_;
};

/// What a function's body shows. The defaults are true of every function.
struct Summary {
  /// With more attributes. It becomes the function's own once no other task is running. Null for none.
  const Signature* signature = nullptr;
  /// The variables that it, and what it calls, access by name.
  GlobalSet reads;
  GlobalSet writes;
  /// What it does to memory that it neither names nor is given.
  Effects elsewhere = effect::ReadWrite;
  /// It may run functions of this module that the sets above do not cover.
  bool mayRunUnknownCode = true;
  bool callsItself = false;
  /// Bounds on an integer result, read as signed.
  int64_t leastResult = INT64_MIN;
  int64_t greatestResult = INT64_MAX;

  bool operator==(const Summary&) const = default;
};

/// A set of functions, by their ids.
class CalleeSet {
public:
  void add(const Function* callee) { ids_.insert(callee->id()); }
  bool holds(const Function* callee) const { return ids_.contains(callee->id()); }
  void clear() { ids_.clear(); }

private:
  /// Every question about a call comes here, and one product mixes an id well enough.
  struct IdHash {
    using is_avalanching = void; // NOLINT(readability-identifier-naming)
    size_t operator()(uint32_t id) const { return id * static_cast<size_t>(0x9E3779B97F4A7C15); }
  };

  HashSet<uint32_t, IdHash> ids_;
};

/// Only the task that works on the function may write this, and only a caller that waited for it may read the
/// summary and the inliner's notes.
struct FunctionFacts {
  Summary summary;

  // From the call graph, when the last run over it began.
  /// The callees that were finished before this function's task began.
  CalleeSet finishedCallees;
  uint32_t referenceCount = 0;
  bool isRecursive = false;
  /// It asks for a return or frame address, and so can tell whether its caller has a frame.
  bool looksAtCaller = false;

  // The inliner's notes, which decide only what is worth doing.
  /// The callees whose calls it has weighed, and left.
  CalleeSet leftCallees;
  /// How many levels of calls have been inlined into it.
  unsigned inlineDepth = 0;

  /// When instcombine last began here. What has not changed since, it has seen and left.
  Moment combinedAt = {};
};

class Facts {
public:
  /// Makes room for each function that the module defines. For one thread at a time, as are `forget...` and
  /// `set...`.
  void cover(const Module& module);

  /// Nothing is known of a function that is not covered.
  const FunctionFacts& of(const Function& function) const {
    const uint32_t index = indexOf(function);
    return index == NotCovered ? Nothing : functions_[index].facts;
  }
  FunctionFacts& toEdit(const Function& function);

  /// The variable is internal, and its address is only ever loaded from and stored to.
  bool isHidden(const Variable& variable) const {
    return variable.id() < isHidden_.size() && isHidden_[variable.id()];
  }
  void setHidden(const Variable& variable);

  /// Only `main` is called from outside, and only once. It is the user's word, so it is never dropped.
  bool isWholeProgram = false;
  /// Besides, no function's address is taken, so the library cannot call back.
  bool isClosed = false;

  /// Some summary may hold a signature. Mostly none does, and a call need not look.
  bool areSignaturesPending = false;

  void forgetSummaries();
  /// The hidden variables, and that the module is closed.
  void forgetAddresses();

private:
  struct Entry {
    const Function* function;
    FunctionFacts facts = {};
  };
  static constexpr uint32_t NotCovered = UINT32_MAX;
  static const FunctionFacts Nothing;

  uint32_t indexOf(const Function& function) const {
    const uint32_t index = function.id() < indexById_.size() ? indexById_[function.id()] : NotCovered;
    // A function that is in no module's list has no id of its own.
    return index != NotCovered && functions_[index].function == &function ? index : NotCovered;
  }

  std::vector<uint32_t> indexById_;
  std::vector<Entry> functions_;
  std::vector<bool> isHidden_;
};

/// Of the module that the function is in.
inline const FunctionFacts& factsOf(const Function& function) {
  return function.context().facts().of(function);
}
/// An internal variable whose address is only ever loaded from and stored to.
bool isHiddenVariable(const Value* value);
/// The callee, if its body and its summary may be read. Another task may be changing any other.
const Function* finishedCallee(const Instruction* call);

} // namespace miniopt
