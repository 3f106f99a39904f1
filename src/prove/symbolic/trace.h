// All that one version of a function may do, as terms in its inputs.
#pragma once

#include "prove/symbolic/contents.h"
#include "prove/symbolic/promises.h"

namespace miniopt::prove {

/// Region 0 is all of the caller's memory, and region `i + 1` is object `i`. Null where there is no such
/// object.
using Regions = std::vector<Contents>;

/// What someone else can see of memory.
struct View {
  Regions regions;
  std::vector<Term> isVisible;
  /// Only a local can be dead.
  std::vector<Term> isAlive;
};

/// What the outside world gives back, for a counterexample.
struct Response {
  Term reach;
  /// As in `Scenario::replies`.
  std::string source;
  const Type* type;
  Row result;
  Term hangs;
  Term unwinds;
  /// Null for a call that is no event.
  Term number = {};
};

/// A call that may write memory, a volatile access, or an atomic operation. Both sides must have the same
/// ones in the same order, and the n-th gets the same response on both.
struct Event {
  Term reach;
  /// How many have come before it.
  Term number;
  /// The callee and the convention, or the kind of access.
  std::string kind;
  Row arguments;
  Promises promises;
  View view;
  /// The regions that the marker `tail` promises the callee not to reach.
  std::vector<size_t> barredRegions;
};

/// A call whose callee is encoded in its place.
struct ExpandedCall {
  Term reach;
  const Function* callee;
  std::vector<Row> arguments;
  View view;
  /// How many events have come before it. Null if the callee promises not to depend on them.
  Term eventCount;
};

/// A local comes to life. It cannot have the address of anything that is alive then.
struct Birth {
  Term reach;
  std::vector<Term> isAlive; ///< By region.
  /// The number of events up to the last that may have freed memory of the caller's.
  Term lastFreeing;
};

struct Access {
  Term reach;
  Scalar pointer;
  Term size;
  bool writes;
  /// Its `!tbaa`, as text.
  std::string typeTag;
};

/// A return, or the unwinding of an exception.
struct Exit {
  Term reach;
  Row value = {};
  View view = {};
};

/// One round of a loop, which stands for all of them.
struct LoopRound {
  struct Variable {
    enum class Kind : uint8_t {
      /// What a scalar object holds. It follows from the contents, so that it needs no variable.
      Loaded,
      Phi,
      Cell,
    };

    Kind kind;
    size_t index;
    Scalar onEntry;
    Scalar current = {};
    Scalar next = {};
  };

  Term entryReach = {}; ///< Null if the loop is never reached.
  Term backReach = {};
  std::vector<Variable> variables = {};
  Regions regionsOnEntry = {};
  Regions currentRegions = {};
  Regions nextRegions = {};
  /// How many entries of `Trace::undefined` come before its header, and before its end.
  size_t undefinedBefore = 0;
  size_t undefinedToEnd = 0;
  /// It would be undefined behaviour if it did not end.
  bool mustEnd = false;
  /// The same, unless it keeps having events.
  bool mustProgress = false;
};

struct Trace {
  /// Each is a way to undefined behaviour. The new version's also has the promises that cannot be confirmed.
  std::vector<Term> undefined = {};
  /// Where the encoding is not exact, so that nothing is proved if one can hold.
  std::vector<Term> doubts = {};
  /// A loop goes on beyond the bound.
  Term isCutOff = {};

  std::vector<Row> arguments = {};
  std::vector<Event> events = {};
  std::vector<Response> responses = {};
  std::vector<Access> accesses = {};
  /// By the callee's name. The new version lists only those of callees that promise something.
  std::map<std::string, std::vector<ExpandedCall>> expandedCalls = {};
  /// These two are by region. The second has the locals whose addresses may be compared, here or elsewhere.
  std::map<size_t, std::vector<Birth>> births = {};
  std::set<size_t> exposedLocals = {};
  /// By number, when loops are encoded for induction.
  std::vector<LoopRound> loops = {};
  Exit returning = {};
  Exit unwinding = {};
};

} // namespace miniopt::prove
