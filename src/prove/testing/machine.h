// Runs one version on one input, from each thing that the outside can see to the next.
//
// The machine behind `--run` is built for speed on whole programs, and passes over much of what the Language
// Reference forbids. This one walks the IR itself and checks all of it.
#pragma once

#include "prove/testing/computation.h"
#include "prove/testing/memory.h"
#include "prove/testing/promises.h"
#include "prove/transfer_form.h"

namespace miniopt::prove::testing {

/// Why the machine has paused.
struct Event {
  enum class Kind : uint8_t {
    Call,   ///< Of a function without a body. `values` are the arguments. It waits for an answer.
    Access, ///< Volatile or atomic, and already made. `values` are the address, what was stored, and an
            ///< update's operands.
    Return, ///< `values` holds the result.
    Unwind,
    Endless, ///< It has come back to a state that it was in before.
    Halted,
  };

  Kind kind = Kind::Halted;
  const Instruction* at = nullptr;
  std::vector<Row> values = {};
  const Role* callee = nullptr;
  Halt halt = {Halt::Kind::Unsure};
};

/// Where poison came from.
struct Cause {
  const Value* at;
  const char* why;
};

class Machine {
public:
  Machine(Inputs& inputs, Side side, uint64_t mostSteps);

  /// Runs to the next event, which is then in `event`.
  void advance();
  // One of these ends the call that the machine waits in.
  void answer(Row result);
  void answerByUnwinding();

  /// Throws if the access is undefined. `alignment` may be 0.
  void checkAccess(const Word& pointer, uint64_t size, uint64_t alignment, Effects access);
  /// Throws if that is undefined.
  void release(const Word& pointer);
  /// Some function that is running has this attribute, or was called with it.
  bool isInside(Attr attribute) const;
  /// What the running functions may do with memory that is not their own, however it is reached.
  MemoryEffects effectsAllowed() const;
  /// A running function has promised something about this object, through one of its parameters.
  bool isSpokenFor(ObjectId object) const;
  /// The pointer is based on a parameter that promises not to be captured.
  bool isOnLoan(const Word& pointer) const;
  bool passesLocalToTailCall(const Instruction* call, const Word& argument);
  uint64_t stepsTaken() const { return steps_; }
  /// Another seed might have given another run.
  bool hasMadeChoices() const { return hasMadeChoices_; }

  Memory memory;
  Event event;
  std::vector<Cause> causes{Cause{}};
  /// Numbers for the blocks that ran and the ways that comparisons went, without repeats.
  HashSet<uint32_t> features;
  /// If it is set, what each instruction of the outermost call gave.
  std::vector<std::pair<const Instruction*, Word>>* trace = nullptr;
  /// The first few times that the original may choose a branch or what `freeze i1` gives, it follows the bits
  /// of `forks`. The trial tries every way.
  unsigned forks = 0;
  unsigned forksTaken = 0;
  static uint32_t featureOf(const Block* block);

private:
  /// The loan of a pointer whose object was found by its address.
  static constexpr uint32_t UntracedLoan = 1;
  /// Each doubles the number of runs.
  static constexpr unsigned MostForks = 3;
  static constexpr uint64_t StepsBetweenLooks = 100'000;

  struct Frame {
    const Function* function;
    const FrameLayout* layout;
    const Instruction* call; ///< Null for the outermost.
    const Instruction* at;
    size_t base;
    size_t firstLocal;
    ObjectId firstObject;
  };

  /// What a call has promised about one pointer argument.
  struct Terms {
    ObjectId object = 0;
    Effects access = effect::ReadWrite;
    bool isNoAlias = false;
    bool keepsNoCopy = false;
    bool isNoFree = false;
  };
  /// How a byte has been reached, for `noalias`.
  struct Touch {
    const Terms* through;
    bool isMixed = false;
    bool isWritten = false;
  };
  /// A running call that has promised something about memory.
  struct Watch {
    size_t depth;
    uint32_t firstLoan; ///< Its parameters have this loan and the following ones.
    ObjectId firstObject;
    MemoryEffects effects;
    bool isNoFree;
    std::vector<Terms> parameters = {};
    HashMap<std::pair<ObjectId, uint64_t>, Touch> touches = {};
  };
  /// The bytes of one object that one instruction with alias metadata has accessed.
  struct TaggedAccess {
    const Instruction* by;
    uint64_t start;
    uint64_t end;
  };

  // --- machine.cpp
  void start();
  void step();
  void charge(uint64_t steps);
  bool isLate();
  bool repeatsItself();
  bool mayFork() const { return side_ == Side::Original && forksTaken < MostForks; }
  bool fork() { return (forks >> forksTaken++ & 1) != 0; }
  void jump(const Block* destination);
  void executeTerminator(const Instruction* instruction);
  Word* cellsOf(const Value* local) {
    return cells_.data() + frames_.back().base + frames_.back().layout->starts[local->id()];
  }
  void set(const Instruction* instruction, std::span<const Word> words);
  /// `use` is the subject of "is poison".
  UInt128 definite(const Word& word, std::string_view use) const;
  Word makePoison(const char* why, const Value* at = nullptr);
  Word noted(const Computed& computed);

  // --- machine_values.cpp
  Word wordOf(const Value* scalar);
  Row rowOf(const Value* value);
  Word wordOfConstant(const Constant* constant);
  Word wordOfExpression(const Constant* constant);
  Word undefWord(unsigned width);
  UInt128 chooseBits(unsigned width);
  Row evaluate(const Instruction* instruction);
  /// In the original, with the fast-math flags that its function or its loop gives it.
  Flags flagsOf(const Instruction* instruction) const;
  Word computeScalar(const Instruction* instruction, std::span<const Word> operands);
  Word freeze(const Word& word, unsigned width);
  Row reinterpret(Row from, const Type* fromType, const Type* toType);
  Row accessLane(const Instruction* instruction);
  Row shuffle(const Instruction* instruction);
  Row accessMember(const Instruction* instruction);

  // --- machine_pointers.cpp
  Word asNumber(Word pointer, unsigned width);
  Word asPointer(Word number);
  Word offsetPointer(const Value* gep, Flags flags, std::span<const Word> operands);
  const char* movePointer(Word& pointer, Integer distance, Flags flags);
  Word comparePointers(const Computation& comparison, const Word& left, const Word& right);
  bool isComparisonCertain(Predicate predicate, const Word& left, const Word& right);
  bool isAligned(const Word& pointer, uint64_t alignment);
  void applyPromises(Row& row, const Type* type, const Promises& promises, const Value* at);
  void checkDereferenceable(const Word& pointer, const Promises& promises);

  // --- machine_memory.cpp
  bool isOwnLocal(ObjectId object);
  void allocate(const Instruction* slot);
  uint64_t alignmentOf(const Instruction* access) const;
  void takeReplyToLoad(const Word& pointer, const Type* type);
  void releaseLocals(size_t count);
  Row load(const Word& pointer, const Type* type);
  const Type* packedFormOf(const Type* vector) const;
  Word loadScalar(ObjectId object, uint64_t offset, const Type* type);
  void store(const Word& pointer, const Type* type, const Row& value);
  void executeLoad(const Instruction* instruction);
  void executeStore(const Instruction* instruction);
  void executeAtomic(const Instruction* instruction);
  Word combine(std::string_view operation, const Word& old, const Word& operand, const Type* type);
  void showAccess(const Instruction* instruction, const Word& pointer, const Row& stored);
  void pauseAtAccess(const Instruction* instruction, const Word& pointer, const Row& stored);
  void copy(const Word& to, const Word& from, uint64_t size);

  // --- machine_watches.cpp
  void watch(std::vector<Row>& arguments);
  const Terms* termsOf(const Watch& watch, const Word& pointer) const;
  void checkWatch(Watch& watch, const Word& pointer, uint64_t size, Effects access);
  void checkCopiesAreGone(const Watch& watch);
  void checkNoAlias(Watch& watch, const Word& pointer, uint64_t size, Effects access);
  void checkAliasMetadata(const Word& pointer, uint64_t size, Effects access);

  // --- machine_calls.cpp
  void call(const Instruction* instruction);
  const Function* findCallee(const Instruction* call);
  std::vector<Row> argumentsOf(const Instruction* call);
  void enter(const Function* function, const Instruction* call, std::vector<Row> arguments);
  Word copyByValue(const Argument* parameter, const Word& pointer);
  void leave(Row result);
  void popFrame();
  void finishCall(Row result);
  void unwind();

  // --- machine_library.cpp
  Row computeLanes(const Instruction* call, std::string_view name, const std::vector<Row>& arguments);
  Row runIntrinsic(const Instruction* call, std::string_view name, const std::vector<Row>& arguments);
  Row reduce(const Instruction* call, std::string_view name, const std::vector<Row>& arguments);
  void assume(const Instruction* call, const Word& condition);
  void assumeAlignment(const Instruction* call, unsigned first, bool hasOffset);
  void runTransfer(const Instruction* call, std::string_view name, const std::vector<Row>& arguments,
                   const TransferForm& form);
  void markLifetime(const Word& pointer, bool starts);
  Word runLibrary(const Instruction* call, std::string_view name, const std::vector<Row>& arguments);
  void transfer(std::string_view name, const Word& to, const Word& from, uint64_t size);
  Word allocateOnHeap(UInt128 size);
  Word byteAt(Word pointer, uint64_t index);
  uint8_t characterAt(const Word& pointer, uint64_t index);
  uint64_t lengthOf(const Word& string);
  Word compareMemory(const Word& left, const Word& right, uint64_t size, bool tellsOnlyEquality);
  Word compareBytes(const Word& left, const Word& right, uint64_t limit, bool endsAtZero);

  Inputs& inputs_;
  Subject& subject_;
  Side side_;
  Random choices_;
  uint64_t steps_ = 0;
  size_t shownLoads_ = 0;
  uint64_t mostSteps_;
  uint64_t nextLookAtClock_ = StepsBetweenLooks;
  bool hasStarted_ = false;
  bool hasMadeChoices_ = false;
  bool isPaused_ = false;
  bool isUnwinding_ = false;
  bool followsFence_ = false;
  /// The access that was last checked reads what may only be written.
  bool readsWriteOnly_ = false;
  std::optional<Row> answer_;

  std::vector<Frame> frames_;
  std::vector<Word> cells_;
  std::vector<ObjectId> locals_;
  std::vector<Watch> watches_;
  /// For each loan, the one that the argument was itself based on.
  std::vector<uint32_t> parentLoans_{0, 0};
  /// The objects and offsets at which a pointer has been stored that must not be captured.
  HashSet<std::pair<ObjectId, uint64_t>> lentCopies_;
  HashMap<ObjectId, std::vector<TaggedAccess>> taggedAccesses_;
};

/// The type that the call or its callee passes `byval` here, or null.
const Type* copiedType(const Instruction* call, unsigned index);
/// It has `nocapture`, or `captures` with anything.
bool limitsCapture(AttributeSet parameter);

} // namespace miniopt::prove::testing
