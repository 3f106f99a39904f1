// Widening counts in the width of addresses, so that no round has to extend the counter.
//
//   %i = phi i32 ...                       %i.wide = phi i64 ...
//   %index = sext i32 %i to i64       =>   (uses of %index get %i.wide)
//
// Extending the result of arithmetic that does not wrap is the same as extending its operands. So:
//   1. Collect what is derived from the counter by such arithmetic.
//   2. Go on only if that includes the counter's own step, and some of it is extended.
//   3. Make a wide phi, and let extensions, indices and comparisons use wide twins of the derived values.
//   4. Give the remaining uses a truncation of the wide phi.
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

class Widener {
public:
  Widener(Instruction* phi, const Loop& loop, bool isSigned, FunctionContext& context)
      : phi_(phi), loop_(loop), wide_(phi->context().indexType()), isSigned_(isSigned), context_(context),
        derived_{phi} {}

  /// Returns whether it has widened the counter.
  bool run() {
    collectDerived();
    if (!stepsWithoutWrapping() || !isAnyExtended()) return false;
    Instruction* widePhi = createWidePhi();
    for (Instruction* value : derived_)
      for (Use* use : usesOf(value)) useTwin(*use, value);
    replaceNarrowPhi(widePhi);
    context_.count("counters widened");
    return true;
  }

private:
  Flags noWrap() const { return isSigned_ ? flag::NoSignedWrap : flag::NoUnsignedWrap; }
  bool isDerived(const Value* value) const { return std::ranges::count(derived_, value) != 0; }

  void collectDerived() {
    for (size_t next = 0; next < derived_.size(); ++next) {
      if (derived_.size() >= MostDerived) {
        context_.missed(phi_, "widening follows {} no further than {} derived values", phi_, MostDerived);
        return;
      }
      for (Instruction* user : derived_[next]->users())
        if (distributes(user) && !isDerived(user)) derived_.push_back(user);
    }
  }

  /// Whether extending its operands gives its extended result, and all those operands can have twins.
  bool distributes(const Instruction* user) const {
    const bool shiftsByConstant = user->is(Opcode::Shl) && intValue(user->operand(1));
    if (!user->isAnyOf(Opcode::Add, Opcode::Sub, Opcode::Mul) && !shiftsByConstant) return false;
    if (!user->hasFlag(noWrap()) || !loop_.contains(user->block())) return false;
    return std::ranges::all_of(user->operands(), [&](const Value* operand) {
      return loop_.isInvariant(operand) || isDerived(operand);
    });
  }

  bool stepsWithoutWrapping() const {
    const Value* increment = phi_->incomingValue(loop_.latch());
    return increment->isAnyOf(Opcode::Add, Opcode::Sub) && isDerived(increment);
  }

  bool isAnyExtended() const {
    for (const Instruction* value : derived_)
      for (const Use& use : value->uses())
        if (extends(use)) return true;
    return false;
  }

  /// Whether the user extends the value just as its twin does.
  bool extends(const Use& use) const {
    const Instruction* user = use.user();
    // A narrow index is sign-extended. In another address space, that may be to another width.
    if (user->is(Opcode::GetElementPtr)) return isSigned_ && user->type()->scalar()->addressSpace() == 0;
    if (user->type() != wide_) return false;
    if (user->is(isSigned_ ? Opcode::SExt : Opcode::ZExt)) return true;
    // Both extensions agree on a number that is not negative.
    return user->hasFlag(flag::NonNegative) || (user->is(Opcode::ZExt) && isNonNegative(use.get()));
  }

  Instruction* createWidePhi() {
    Instruction* widePhi = IRBuilder(phi_->block()).createPhi(wide_);
    phi_->function()->deriveName(widePhi, phi_, ".wide");
    twins_[phi_] = widePhi;
    for (unsigned index = 0; index < phi_->operandCount(); ++index)
      widePhi->addIncoming(twinOf(phi_->operand(index)), phi_->incomingBlock(index));
    return widePhi;
  }

  /// A copy of the list, which rewriting changes.
  static SmallVector<Use*> usesOf(const Instruction* value) {
    SmallVector<Use*> uses;
    for (Use& use : value->uses()) uses.push_back(&use);
    return uses;
  }

  Value* twinOf(Value* value) {
    if (Value* known = lookup(twins_, value)) return known;
    if (loop_.isInvariant(value)) {
      Value* extended = IRBuilder(loop_.preheader()->terminator()).createResize(value, wide_, isSigned_);
      twins_[value] = extended;
      return extended;
    }
    auto* narrow = value->as<Instruction>();
    Value* left = twinOf(narrow->operand(0));
    Value* right = twinOf(narrow->operand(1));
    Instruction* twin = IRBuilder(narrow).create(narrow->opcode(), wide_, {left, right}, noWrap());
    narrow->function()->deriveName(twin, narrow, ".wide");
    twins_[value] = twin;
    return twin;
  }

  void useTwin(Use& use, Instruction* value) {
    Instruction* user = use.user();
    if (extends(use)) {
      if (user->is(Opcode::GetElementPtr))
        use.set(twinOf(value));
      else
        user->replaceAndErase(twinOf(value));
    } else if (canCompareTwins(user)) {
      for (Use& operand : user->operandUses()) operand.set(twinOf(operand.get()));
      user->dropPromises();
    }
  }

  bool canCompareTwins(const Instruction* user) const {
    if (!user->is(Opcode::ICmp)) return false;
    // Extending the sign keeps both orders, but extending with zeros only the unsigned one.
    if (isSigned(user->predicate()) && !isSigned_) return false;
    // An invariant gets its twin in the preheader, where a value from after the loop is not available.
    return std::ranges::all_of(user->operands(), [&](const Value* operand) {
      return isDerived(operand) || (loop_.isInvariant(operand) && loop_.contains(user->block()));
    });
  }

  void replaceNarrowPhi(Instruction* widePhi) {
    IRBuilder builder(phi_->block()->firstInsertionPoint());
    const Flags flags = context_.vocabulary.allowed(Opcode::Trunc, noWrap());
    Instruction* narrow = builder.create(Opcode::Trunc, phi_->type(), {widePhi}, flags);
    phi_->function()->deriveName(narrow, phi_, "");
    phi_->replaceAndErase(narrow);
    // Users go before their operands. The first of the list was the phi.
    for (size_t index = derived_.size() - 1; index > 0; --index) eraseIfDead(derived_[index]);
    eraseIfDead(narrow);
  }

  Instruction* phi_;
  const Loop& loop_;
  Type* wide_;
  bool isSigned_;
  FunctionContext& context_;
  std::vector<Instruction*> derived_; ///< Each after its operands.
  HashMap<const Value*, Value*> twins_;
};

} // namespace

void widenCounters(const Loop& loop, FunctionContext& context) {
  const DataLayout& layout = loop.header()->context().layout();
  if (!layout.isKnown() || context.vocabulary.isRestricted()) return;
  for (Instruction* phi : loop.header()->phis()) {
    if (!phi->type()->isInteger() || phi->type()->width() >= layout.indexBits()) continue;
    const bool isWidened = Widener(phi, loop, /*isSigned=*/true, context).run();
    if (!isWidened) Widener(phi, loop, /*isSigned=*/false, context).run();
  }
}

} // namespace miniopt
