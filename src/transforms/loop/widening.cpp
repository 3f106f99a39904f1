#include "transforms/loop/widening.h"

#include "analysis/evolution.h"
#include "analysis/known_bits.h"
#include "ir/builder.h"
#include "ir/context.h"
#include "support/hash_map.h"
#include "transforms/utils/dead_code.h"

#include <algorithm>

namespace miniopt {
namespace {

// Addresses are seldom more than a few operations away from the counter.
constexpr size_t MostDerived = 64;

/// Extending the result of arithmetic that does not wrap is the same as extending its operands.
class Widener {
public:
  Widener(Instruction* phi, const Loop& loop, Type* wide, bool isSigned, const Vocabulary& vocabulary)
      : phi_(phi), loop_(loop), wide_(wide), isSigned_(isSigned), vocabulary_(vocabulary), derived_{phi} {}

  bool run() {
    for (size_t next = 0; next < derived_.size() && derived_.size() < MostDerived; ++next)
      for (Instruction* user : derived_[next]->users())
        if (distributes(user) && !isDerived(user)) derived_.push_back(user);
    const auto* increment = phi_->incomingValue(loop_.latch())->as<Instruction>();
    const auto isExtended = [&](const Instruction* value) {
      return std::ranges::any_of(value->uses(), [&](const Use& use) { return extends(use); });
    };
    if (!increment || increment->opcode() > Opcode::Sub || !isDerived(increment) ||
        std::ranges::none_of(derived_, isExtended))
      return false;

    Instruction* widePhi = IRBuilder(phi_->block()).createPhi(wide_);
    phi_->function()->deriveName(widePhi, phi_, ".wide");
    twins_[phi_] = widePhi;
    for (unsigned index = 0; index < 2; ++index)
      widePhi->addIncoming(twinOf(phi_->operand(index)), phi_->incomingBlock(index));
    for (Instruction* value : derived_)
      for (Use* use : usesOf(value)) rewrite(*use, value);

    Instruction* narrow =
        IRBuilder(phi_->block()->firstInsertionPoint())
            .create(Opcode::Trunc, phi_->type(), {widePhi}, vocabulary_.allowed(Opcode::Trunc, noWrap()));
    phi_->function()->deriveName(narrow, phi_, "");
    phi_->replaceAndErase(narrow);
    for (size_t index = derived_.size(); index-- > 1;) eraseIfDead(derived_[index]);
    eraseIfDead(narrow);
    return true;
  }

private:
  Flags noWrap() const { return isSigned_ ? flag::NoSignedWrap : flag::NoUnsignedWrap; }
  bool isDerived(const Value* value) const { return std::ranges::count(derived_, value) != 0; }

  bool distributes(const Instruction* user) const {
    const bool isArithmetic = user->is(Opcode::Add) || user->is(Opcode::Sub) || user->is(Opcode::Mul) ||
                              (user->is(Opcode::Shl) && intValue(user->operand(1)));
    return isArithmetic && user->hasFlag(noWrap()) && loop_.contains(user->block()) &&
           std::ranges::all_of(user->operands(), [&](const Value* operand) {
             return loop_.isInvariant(operand) || isDerived(operand);
           });
  }

  bool extends(const Use& use) const {
    const Instruction* user = use.user();
    if (user->is(Opcode::GetElementPtr)) return isSigned_ && user->type()->scalar()->addressSpace() == 0;
    return user->type() == wide_ &&
           (user->is(isSigned_ ? Opcode::SExt : Opcode::ZExt) || user->hasFlag(flag::NonNegative) ||
            (user->is(Opcode::ZExt) && isNonNegative(use.get())));
  }

  static SmallVector<Use*> usesOf(const Instruction* value) {
    SmallVector<Use*> uses;
    for (Use& use : value->uses()) uses.push_back(&use);
    return uses;
  }

  Value* twinOf(Value* value) {
    if (Value* known = lookup(twins_, value)) return known;
    if (loop_.isInvariant(value))
      return twins_[value] = IRBuilder(loop_.preheader()->terminator()).createResize(value, wide_, isSigned_);
    auto* narrow = value->as<Instruction>();
    Value* left = twinOf(narrow->operand(0));
    Value* right = twinOf(narrow->operand(1));
    Instruction* twin = IRBuilder(narrow).create(narrow->opcode(), wide_, {left, right}, noWrap());
    narrow->function()->deriveName(twin, narrow, ".wide");
    return twins_[value] = twin;
  }

  void rewrite(Use& use, Instruction* value) {
    Instruction* user = use.user();
    if (extends(use))
      return user->is(Opcode::GetElementPtr) ? use.set(twinOf(value)) : user->replaceAndErase(twinOf(value));
    if (!user->is(Opcode::ICmp) || (isSigned(user->predicate()) && !isSigned_)) return;
    if (!std::ranges::all_of(user->operands(), [&](const Value* operand) {
          return isDerived(operand) || (loop_.isInvariant(operand) && loop_.contains(user->block()));
        }))
      return;
    for (Use& operand : user->operandUses()) operand.set(twinOf(operand.get()));
    user->dropPromises();
  }

  Instruction* phi_;
  const Loop& loop_;
  Type* wide_;
  bool isSigned_;
  const Vocabulary& vocabulary_;
  std::vector<Instruction*> derived_; ///< Each after its operands.
  HashMap<const Value*, Value*> twins_;
};

} // namespace

bool widenCounter(Instruction* phi, const Loop& loop, FunctionContext& context) {
  const DataLayout& layout = phi->context().layout();
  if (!layout.isKnown() || context.vocabulary.isRestricted() || !phi->type()->isInteger() ||
      phi->type()->width() >= layout.indexBits())
    return false;
  Type* wide = phi->context().indexType();
  return Widener(phi, loop, wide, true, context.vocabulary).run() ||
         Widener(phi, loop, wide, false, context.vocabulary).run();
}

} // namespace miniopt
