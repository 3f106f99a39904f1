// What all the trials of one question share.
#pragma once

#include "prove/question.h"
#include "prove/testing/word.h"
#include "support/hash_map.h"

#include <map>

namespace miniopt::prove::testing {

/// Where a function keeps its values while it runs.
struct FrameLayout {
  std::vector<uint32_t> starts; ///< By id.
  uint32_t size = 0;
  /// Its attributes limit what it does with memory.
  bool limitsMemory = false;
  bool mayFlushSubnormals = false;
  /// The fast-math flags that its attributes give to all its arithmetic.
  Flags fastMath = 0;
  /// Here a pragma lets float arithmetic be regrouped, as `reassoc` does.
  HashSet<const Block*> regrouped;
};

/// How a call of a function that has no body is run.
struct Role {
  enum class Kind : uint8_t {
    /// An event. It may do whatever its attributes allow.
    Unknown,
    /// An event that touches only what its arguments point to, and returns.
    Prints,
    Reads,
    /// An event that ends the program.
    Ends,
    Arithmetic,
    /// The machine runs it.
    Built,
    /// Optimizers know what it does, but the machine does not.
    Unsupported,
  };

  Kind kind;
  /// Without "llvm.", type suffixes, or the "f" of "sqrtf".
  std::string_view name;
  std::string spelling; ///< As `nameOf` gives it.
};

class Subject {
public:
  Subject(const Question& asked, Deadline end);

  const Function& function(Side side) const {
    return side == Side::Original ? question.original : question.changed;
  }
  const FrameLayout& layoutOf(const Function* function);
  const Role& roleOf(const Function* callee);
  /// For a call through a pointer that the caller has given.
  const Role& roleOfPointer(ObjectId object);
  /// By a name such as "@g". Null if that side has none.
  const Global* findGlobal(const std::string& name, Side side);
  /// Code outside the module cannot name it, on one side at least.
  bool isHidden(const std::string& name);
  bool isMain() const { return question.original.name() == "main"; }

  const Question& question;
  /// A long run is cut short here.
  Deadline deadline;
  /// Why the two cannot be run on the same input; empty if they can.
  std::string obstacle;
  unsigned pointerBits;
  bool isBigEndian;
  // What the two bodies, and the functions that they call, mention.
  std::vector<Int128> integers;
  std::string characters; ///< The integers that are printable.
  std::vector<double> reals;
  std::vector<std::string> externalVariables;

private:
  void collectConstants(const Function& function, unsigned depth);
  void collectConstant(const Constant* constant, unsigned depth);

  std::map<const Function*, FrameLayout> layouts_;
  std::map<const Function*, Role> roles_;
  std::map<ObjectId, Role> pointerRoles_;
  std::array<HashMap<std::string, const Global*>, 2> globals_;
  HashSet<const Value*> collected_;
};

/// It says what the function may do with memory through this parameter.
bool limitsPointer(AttributeSet parameter);

} // namespace miniopt::prove::testing
