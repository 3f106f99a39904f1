// Runs one version of a function on symbolic values, along all its paths at once.
//
// Blocks are taken in an order in which each comes after those that lead to it. Each starts from the states
// on its incoming edges, merged by the conditions under which those are taken. A loop is either unrolled, or
// run for one round from a state that stands for every round.
#pragma once

#include "ir/side_table.h"
#include "prove/symbolic/setting.h"

namespace miniopt::prove {

class Encoder {
public:
  Encoder(Setting& setting, Side side);

  /// Throws Unsupported and smt::Exhausted. For induction, it is called once for each guess.
  Trace run();
  Values& values() { return values_; }

private:
  /// Indices into `State::cells`. The others are given out as they are needed.
  enum FixedCell : size_t {
    EventCount,
    /// The count after the last event that may have freed memory.
    LastFreeing,
    ExceptionObject,
    ExceptionSelector,
    FixedCellCount,
  };

  struct State {
    /// The condition under which execution gets here.
    Term reach;
    /// The fixed cells, the allocas that need no address, and the flags of locals. Some are not yet in use.
    std::vector<Scalar> cells;
    Regions regions;
  };

  struct Edge {
    State state;
    /// For the phis of the destination, or what is returned.
    Row values;
  };

  /// One run of a frame.
  struct Activation {
    const Frame& frame;
    ValueTable<Row> values;
    BlockTable<std::vector<Edge>> incoming;
    std::vector<Edge> returns = {};
    std::vector<Edge> unwinds = {};
    std::vector<const Object*> stack = {};
    HashMap<const Loop*, size_t> exitsTaken = {};
    bool isInLoop = false;
  };

  /// An instruction or a constant expression.
  struct Expression {
    Opcode opcode;
    Type* type;
    SmallVector<const Value*, 3> operands;
    Flags flags = 0;
    Predicate predicate = {};
    const Type* sourceType = nullptr;
  };

  /// Where a pointer may point.
  struct Targets {
    std::vector<const Object*> objects;
    bool mayBeOutside = false;
  };

  struct Call {
    const Instruction* instruction;
    const Function* callee; ///< Null if it is not known.
    std::vector<Row> arguments;
  };

  // --- encode_control.cpp
  void undefinedIf(Term condition);
  /// For a promise of the new version's that is not known to be kept.
  void unconfirmedIf(Term condition);
  void doubtIf(Term condition);
  /// A value that decides what happens must be a single one.
  Scalar decisive(const Scalar& value);
  Edge merge(std::vector<Edge> edges);
  Scalar copyByValue(const Argument* parameter, const Scalar& given);
  std::pair<Edge, Edge> runFrame(const Frame& frame, std::vector<Row> arguments);
  void runBlocks(const Loop* loop);
  void runBlock(const Block* block);
  void follow(const Instruction* terminator, const Block* destination, State state);
  void followIf(Term condition, const Instruction* terminator, const Block* destination);
  void encodeTerminator(const Instruction* terminator);
  void encodeInstruction(const Instruction* instruction);
  Exit finish(Edge edge, const Row& value);

  // --- encode_loops.cpp
  void unroll(const Loop& loop);
  void encodeOneRound(const Loop& loop);
  void listVariables(LoopRound& round, const Edge& entry);
  Scalar& placeOf(const LoopRound::Variable& variable, Edge& edge) const;
  Scalar loadedFrom(const Regions& regions, size_t region);

  // --- encode_values.cpp
  unsigned widthOf(const Type* scalar) const;
  Row valueOf(const Value* value);
  Scalar scalarOf(const Value* value) { return valueOf(value)[0]; }
  Row encodeConstant(const Constant* constant);
  Scalar encodeScalarConstant(const Constant* constant);
  Row undefOf(const Type* type);
  Row unknownOf(const std::string& name, const Type* type, std::span<const Term> operands, bool isOld);
  Row encodeExpression(const Expression& expression);
  Scalar encodeLane(const Expression& expression, std::span<const Scalar> operands);
  Scalar encodeArithmetic(const Expression& expression, std::span<const Scalar> operands);
  Scalar encodeComparison(const Expression& expression, std::span<const Scalar> operands);
  Scalar encodeConversion(const Expression& expression, const Scalar& operand);
  Scalar encodeAddress(const Expression& gep, std::span<const Scalar> operands);
  void requireUsualFloatMode() const;
  Scalar computeFloat(std::string_view name, const Expression& expression, std::span<const Scalar> operands);
  /// `Values::compute`, with its undefined behaviour noted.
  Scalar compute(std::span<const Scalar> operands, Values::Operation operation);
  /// The same value, but poison where the test holds of its bits.
  Scalar poisonWhere(const Scalar& value, FunctionRef<Term(Term)> test);

  // --- encode_vectors.cpp
  Row regroup(const Row& lanes, const Type* type);
  Row accessLane(const Expression& expression);
  Row shuffle(const Expression& expression);
  Row accessMember(const Expression& expression);

  // --- encode_objects.cpp
  /// The index of the first of some cells that belong to a register or a local.
  size_t cellsFor(const void* owner, const void* within, size_t count);
  Term flagOf(const Object& object, size_t which) const;
  void setFlag(const Object& object, size_t which, Term holds);
  Contents& regionOf(const Object& object);
  Contents initialContentsOf(const Object& global);
  Contents writeConstant(Contents before, Term address, const Constant* constant);
  const Object& addLocal(const void* site, Object local);
  const Object& addToStack(const Value* site, Term size, uint64_t alignment, const Type* type);
  void encodeAlloca(const Instruction* slot);
  void noteBirth(const Object& local);
  void setLifetime(const Object& object, bool isAlive);
  void encodeLifetimeMarker(const Instruction* call);
  /// The pointer is null if the allocation fails. `contents` is given the address.
  Scalar allocate(const Call& call, Term size, Term isTooLarge, FunctionRef<Contents(Term)> contents);
  Scalar encodeAllocation(const Call& call);
  std::optional<Row> encodeReallocation(const Call& call);
  void freeOwnObject(const Scalar& pointer, Term happens);
  Targets targetsOf(Term object) const;
  Term isOutside(Term object, const Targets& targets);
  Term isAlive(Term object, bool forReading);
  /// It is on the stack of the running frame.
  Term isOwnLocal(Term object) const;
  void exposeAddress(const Scalar& pointer);
  void letEscape(const Scalar& pointer);
  View viewOf(FunctionRef<Term(const Object*)> isVisible);

  // --- encode_memory.cpp
  Term isAccessible(const Scalar& pointer, Term size, bool writes);
  /// Notes what makes the access undefined, and returns the pointer as a single value.
  Scalar access(const Instruction* instruction, const Scalar& pointer, Term size, uint64_t alignment,
                bool writes);
  void update(const Scalar& pointer, FunctionRef<Contents(Contents)> change);
  Contents contentsAt(const Scalar& pointer);
  Contents writeRow(Contents before, Term address, const Row& value, const Type* type, uint64_t alignment);
  void doubtSplitting(Contents contents, Term address, const Type* loaded);
  Row encodeLoad(const Instruction* load);
  void encodeStore(const Instruction* store);
  Row accessRegister(const Instruction* access);
  void encodeTransfer(const Call& call, std::string_view name, uint64_t alignment);
  Row encodeOrderedAccess(const Instruction* instruction);

  // --- encode_calls.cpp
  const Function* knownCalleeOf(const Instruction* call);
  void encodeCall(const Instruction* instruction);
  Row encodeCallee(const Call& call);
  void noteExpandedCall(const Call& call, const Promises& promises, View view);
  Row expand(const Call& call, const Frame& callee);
  bool isTakenAsIndirect(const Call& call) const;
  Promises promisesOfCall(const Call& call, const Function* declared, bool isIndirect) const;
  Row encodeUnknownCall(const Call& call);
  Row encodeReadingCall(const Call& call, Event event, const Promises& assumed);
  /// `assumed` is what both sides count on. `call` is null for an access.
  Row addEvent(Event event, const Promises& assumed, const Type* resultType, const Call* call,
               std::string source);
  View viewOfCallee(const Row& arguments, const Promises& assumed, Effects effects);
  std::vector<size_t> regionsBarredFrom(const Instruction* call) const;
  /// For a call that is no event, and so has no twin that makes the same promise.
  void checkTailMarker(const Instruction* call, const View& view);
  void letCalleeWrite(const Event& event, const Promises& assumed);
  void letCalleeFree(const Event& event, Promises assumed);
  /// Goes on where it does not.
  void letHang(Response& response, const std::string& name, std::span<const Term> identity);
  /// Lets the call hang or unwind, and goes on where it returns.
  void respond(Response response, const Promises& assumed, const Call& call, std::span<const Term> identity);
  Term entersPad(const Instruction* pad, const State& state);
  void unwindFrom(const Instruction* call, State state);
  std::string describeHandlers(const Instruction* call) const;

  // --- encode_library.cpp
  std::optional<Row> encodeBuiltin(const Call& call);
  std::optional<Row> encodeComputingFunction(const Call& call);
  Row encodeMemoryComparison(const Call& call);
  Row encodeLongComparison(const Call& call);
  Row encodeStringLength(const Call& call);
  void encodeFree(const Call& call);
  Scalar byteAt(const Scalar& pointer, uint64_t offset);

  // --- encode_intrinsics.cpp
  std::optional<Row> encodeIntrinsicOnPointers(std::string_view stem, const Call& call);
  std::optional<Row> encodeIntrinsic(const Call& call);
  std::optional<Scalar> encodeIntrinsicLane(std::string_view stem, const Call& call,
                                            std::span<const Scalar> operands);
  Row encodeWithOverflow(std::string_view stem, const Call& call);
  std::optional<Row> encodeReduction(std::string_view operation, const Call& call);

  // --- encode_attributes.cpp
  Row applyAttributes(Row value, const Type* type, AttributeSet attributes);
  Row applyMetadata(Row value, const Instruction* instruction);
  void requireDereferenceable(const Scalar& pointer, uint64_t bytes, bool mayBeNull);
  void requireListedCallee(const Instruction* call);
  void encodeAssumption(const Call& call);
  void assumeBundle(std::string_view tag, std::span<const Value* const> operands);
  void checkMetadata(const Instruction* instruction) const;
  /// Whether the attributes of the function in question forbid it.
  Term isForbidden(const Scalar& pointer, Effects effects);
  Term isUncapturable(const Scalar& pointer) const;
  /// What is done with the copy is not followed, so it must not be of a parameter with a new promise.
  void checkCopyOf(const Scalar& pointer);
  void checkNewPromises();
  void checkCallKeepsPromises(const Event& event);
  void checkBuiltinKeepsPromises(const Call& call, const Row& result);
  void checkReturned(const Row& argument, const Row& result);
  void checkExit(const Exit& returning, const std::vector<Row>& arguments);

  static constexpr size_t IsAliveFlag = 0;
  static constexpr size_t HasEscapedFlag = 1;

  Setting& setting_;
  Side side_;
  smt::Terms& terms_;
  Objects& objects_;
  Histories& histories_;
  Values values_;
  const Function& function_;
  const Promises promises_;
  /// Those of the function in question, if this is the new version and makes some that the original does not.
  bool hasNewPromises_ = false;
  /// Likewise for `mustprogress`.
  bool promisesProgressAnew_ = false;

  // These last from one run to the next, so that cells and objects keep their numbers.
  HashMap<std::pair<const void*, const void*>, size_t> cellIndices_;
  size_t cellCount_ = FixedCellCount;
  HashMap<std::pair<const void*, const Frame*>, const Object*> locals_;

  /// The `byval` copies of the function in question that its attributes forbid it to write.
  HashSet<const Object*> readOnlyCopies_;

  Trace trace_;
  State state_;
  Activation* active_ = nullptr;
  /// Of those that are encoded for induction.
  unsigned innermostLoop_ = Frame::NoLoop;
};

} // namespace miniopt::prove
