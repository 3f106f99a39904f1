// A back end for a subset need not have memory of one bit. So an `i1` travels between blocks as an `i32`.
//
//   entry: %c = and i1 %a, %b             entry: %c = and i1 %a, %b
//                                   =>           %c.wide = zext i1 %c to i32
//   next:  br i1 %c, ...                  next:  %c.again = icmp ne i32 %c.wide, 0
//
// 1. Replace each phi of `i1` by one of `i32`, and a compare with 0.
// 2. Repeat a compare in each other block that uses it, which needs no cast. Widen any other value.
//
// A value is widened by `zext`, by `select`, or by a branch, whichever the subset has. But to branch on
// poison is undefined, so that needs a value that is never poison, or that is about to be branched on anyway.
#include "transforms/memory/local_booleans.h"

#include "analysis/definedness.h"
#include "support/hash_map.h"
#include "transforms/lower/lowering.h"

namespace miniopt {
namespace {

constexpr unsigned CarrierBits = 32;

bool isBoolean(const Value* value) { return value->type()->isInteger(1); }

/// Whoever comes from `source` goes straight on to a branch on the phi.
bool leadsToBranchOn(const Instruction* phi, const Block* source) {
  const Instruction* next = phi->block()->firstNonPhi();
  return source->terminator()->is(Opcode::Br) && next->is(Opcode::CondBr) && next->condition() == phi;
}

class BooleanWidener {
public:
  BooleanWidener(Function& function, const Vocabulary& vocabulary)
      : function_(function), vocabulary_(vocabulary), carrier_(function.context().intType(CarrierBits)) {}

  void run() {
    // Which phis may go is decided first, since a new compare hides that a branch follows.
    std::vector<Instruction*> phis;
    forEachInstruction(function_, [&](Instruction* phi) {
      if (isPhi(phi) && isBoolean(phi) && canWidenEntries(phi)) phis.push_back(phi);
    });
    for (Instruction* phi : phis) widenPhi(phi);
    forEachInstruction(function_, [&](Instruction* value) {
      if (isBoolean(value) && !isPhi(value)) bringToUsers(value);
    });
    if (selects_.empty() || vocabulary_.allows(Opcode::Select)) return;
    gatherFixedAllocas(function_);
    for (Instruction* select : selects_) replaceSelectsWithBranch({&select, 1}, select->condition());
  }

private:
  bool canWiden(const Value* value) const {
    return vocabulary_.allows(Opcode::ZExt) || vocabulary_.allows(Opcode::Select) ||
           value->isUndefOrPoison() || isNeverUndefOrPoison(value);
  }

  bool canWidenEntries(const Instruction* phi) const {
    for (unsigned index = 0; index < phi->operandCount(); ++index)
      if (!canWiden(phi->operand(index)) && !leadsToBranchOn(phi, phi->incomingBlock(index))) return false;
    return true;
  }

  Value* widen(Value* value, Instruction* position) {
    if (value->isUndefOrPoison()) return makeZero(carrier_);
    IRBuilder builder(position);
    Value* wide = vocabulary_.allows(Opcode::ZExt)
                      ? builder.createCast(Opcode::ZExt, value, carrier_)
                      : builder.createSelect(value, makeInt(carrier_, 1), makeZero(carrier_));
    if (Instruction* select = wide->as(Opcode::Select)) selects_.push_back(select);
    if (auto* made = wide->as<Instruction>()) function_.deriveName(made, value, ".wide");
    return wide;
  }

  Instruction* narrow(Value* wide, Instruction* position) const {
    Instruction* test =
        IRBuilder(position).create(Opcode::ICmp, function_.context().boolType(), {wide, makeZero(carrier_)});
    test->setPredicate(Predicate::Ne);
    return test;
  }

  /// Step 1.
  void widenPhi(Instruction* phi) {
    Instruction* wide = IRBuilder(phi).createPhi(carrier_, phi->operandCount());
    function_.deriveName(wide, phi, ".wide");
    // A switch may have several edges to one block, which must all have the same entry.
    HashMap<const Block*, Value*> entries;
    for (unsigned index = 0; index < phi->operandCount(); ++index) {
      Block* source = phi->incomingBlock(index);
      if (!entries.contains(source)) entries[source] = widen(phi->operand(index), source->terminator());
      wide->addIncoming(entries[source], source);
    }
    Instruction* test = narrow(wide, phi->block()->firstInsertionPoint());
    function_.deriveName(test, phi, "");
    phi->replaceAndErase(test);
  }

  /// Step 2.
  void bringToUsers(Instruction* value) {
    std::vector<Use*> elsewhere;
    for (Use& use : value->uses())
      if (use.user()->block() != value->block() && !isPhi(use.user())) elsewhere.push_back(&use);
    const bool repeats = isCompare(value->opcode()) && !isBoolean(value->operand(0));
    // Only unreachable code can use what a returning block computes.
    if (elsewhere.empty() || value->block()->terminator()->is(Opcode::Ret)) return;
    if (!repeats && !canWiden(value)) return;

    Instruction* afterValue = value->isTerminator() ? value->successor(0)->first() : value->next();
    Value* wide = repeats ? nullptr : widen(value, afterValue);
    for (Use* use : elsewhere) {
      Instruction* again = repeats ? IRBuilder(use->user()).insert(function_.cloneInstruction(value))
                                   : narrow(wide, use->user());
      function_.deriveName(again, value, ".again");
      use->set(again);
    }
  }

  Function& function_;
  const Vocabulary& vocabulary_;
  Type* carrier_;
  std::vector<Instruction*> selects_; ///< Those that widen.
};

} // namespace

void keepBooleansLocal(Function& function, FunctionContext& context) {
  BooleanWidener(function, context.vocabulary).run();
}

} // namespace miniopt
