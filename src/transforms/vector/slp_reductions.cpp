// The part of slp-vectorizer that starts from a long sum, or another operation whose order does not matter.
//
//   a[0]*b[0] + a[1]*b[1] + a[2]*b[2] + a[3]*b[3] + x   =>   the lanes of a[0..3] * b[0..3] added up, + x
//
// Its terms that are computed alike are the roots of a tree of bundles.
#include "transforms/vector/lanes.h"
#include "transforms/vector/slp_tree.h"

#include <algorithm>
#include <bit>

namespace miniopt {
namespace {

// With two lanes, the shuffle costs as much as it saves.
constexpr size_t FewestTerms = 4;
// The terms are compared in pairs.
constexpr size_t MostTerms = 64;
// The back end splits a wider vector, and more than this many registers would spill.
constexpr unsigned MostRegisters = 4;
// Before each halving of the lanes.
constexpr int ShuffleCost = 1;
// Taking the result out of its lane, and the delay of that.
constexpr int ResultCost = 2;

bool mayBeRegrouped(const Instruction* instruction) {
  using enum Opcode;
  if (instruction->isAnyOf(FAdd, FMul)) return instruction->hasFlag(flag::Reassociate);
  return instruction->isAnyOf(Add, Mul, And, Or, Xor) || isMinOrMax(builtinOf(instruction));
}

bool isSameKind(const Value* value, const Instruction* model) {
  const auto* other = value->as<Instruction>();
  return other && other->block() == model->block() && other->opcode() == model->opcode() &&
         builtinOf(other) == builtinOf(model);
}

/// The value is only a partial result of that user.
bool isLinkOf(const Value* value, const Instruction* user) {
  if (!isSameKind(value, user)) return false;
  const auto* link = value->as<Instruction>();
  return link->hasOneUse() && mayBeRegrouped(link) && mayBeRegrouped(user);
}

class Chain {
public:
  Chain(Instruction* root, SlpSetting& setting) : root_(root), setting_(setting), links_{root} {
    for (size_t next = 0; next < links_.size(); ++next) {
      for (Value* operand : laneOperandsOf(links_[next])) {
        if (links_.size() < MostTerms && isLinkOf(operand, root))
          links_.push_back(operand->as<Instruction>());
        else
          terms_.push_back(operand);
      }
    }
  }

  /// Returns what has replaced the root, or null.
  Value* vectorize() {
    if (terms_.size() < FewestTerms) return nullptr;
    const size_t alike = bringAlikeToFront();
    const size_t widest = MostRegisters * setting_.target.registerBits() / root_->type()->primitiveBits();
    for (size_t lanes = std::bit_floor(std::min(alike, widest)); lanes >= FewestTerms; lanes /= 2)
      if (Value* result = tryLanes(lanes)) return result;
    return nullptr;
  }

private:
  /// The terms of the commonest kind, in the order in which they are computed. Returns how many there are.
  size_t bringAlikeToFront() {
    const Instruction* model = nullptr;
    ptrdiff_t most = 0;
    for (const Value* term : terms_) {
      if (!isComputedIn(term, root_->block()) || term->is(Opcode::Phi)) continue;
      const auto count = std::ranges::count_if(
          terms_, [&](const Value* other) { return isSameKind(other, term->as<Instruction>()); });
      if (count <= most) continue;
      model = term->as<Instruction>();
      most = count;
    }
    if (!model) return 0;
    std::ranges::stable_partition(terms_, [&](const Value* term) { return isSameKind(term, model); });
    std::sort(terms_.begin(), terms_.begin() + most, [](const Value* first, const Value* second) {
      return first->as<Instruction>()->comesBefore(second->as<Instruction>());
    });
    return most;
  }

  /// What combining the lanes saves over combining the scalars.
  int gainOfCombining(unsigned lanes) const {
    const unsigned registers = setting_.target.registersFor(root_->type(), lanes);
    const unsigned each = setting_.target.vectorCost(root_, lanes / registers, false);
    const int halvings = std::countr_zero(lanes / registers);
    const int cost =
        static_cast<int>((registers - 1) * each) + halvings * (ShuffleCost + static_cast<int>(each));
    return static_cast<int>((lanes - 1) * timeOf(root_)) - cost - ResultCost;
  }

  Value* tryLanes(unsigned lanes) {
    const std::span<Value* const> others = std::span<Value* const>(terms_).subspan(lanes);
    BundleTree tree(Bundle(terms_.begin(), terms_.begin() + lanes), links_, root_, setting_, others);
    const int gain = tree.plan() + gainOfCombining(lanes);
    if (gain <= 0) return nullptr;
    setting_.context.done(root_, "{} terms are computed in lanes, which saves about {}", lanes,
                          countOf(gain, "instruction"));

    Value* vector = tree.emit();
    IRBuilder builder(root_);
    Value* total = combineLanes(builder, std::array{vector},
                                [&](Value* first, Value* second) { return combine(builder, first, second); });
    for (Value* term : others) total = combine(builder, total, term);
    root_->function()->replaceAllUses(root_, total);
    // Each link is used only by one before it.
    for (Instruction* link : links_) link->erase();
    tree.removeScalars();
    return total;
  }

  /// The partial results are new ones, and may overflow where the old did not.
  Value* combine(IRBuilder& builder, Value* first, Value* second) const {
    Instruction* combined =
        createWide(builder, root_, std::array{first, second}, setting_.context.vocabulary);
    for (const Instruction* link : links_) combined->dropPromises(~link->flags() | flag::MakesPoison);
    return combined;
  }

  Instruction* root_;
  SlpSetting& setting_;
  SmallVector<Instruction*> links_;
  SmallVector<Value*> terms_;
};

/// It ends a chain of at least two operations.
bool isRoot(const Instruction* instruction) {
  if (!mayBeRegrouped(instruction)) return false;
  if (instruction->hasOneUse() && isLinkOf(instruction, *instruction->users().begin())) return false;
  return std::ranges::any_of(laneOperandsOf(instruction),
                             [&](const Value* operand) { return isLinkOf(operand, instruction); });
}

} // namespace

size_t vectorizeReductions(const Block* block, SlpSetting& setting) {
  SmallVector<Instruction*> roots;
  for (Instruction* instruction : block->instructions())
    if (isRoot(instruction) && setting.target.holdsInMemory(instruction->type()))
      roots.push_back(instruction);
  size_t count = 0;
  for (Instruction* root : roots) {
    // The terms that are left may fill another vector.
    while (root && !root->isErased() && isRoot(root)) {
      Value* result = Chain(root, setting).vectorize();
      root = result ? result->as<Instruction>() : nullptr;
      if (result) ++count;
    }
  }
  return count;
}

} // namespace miniopt
