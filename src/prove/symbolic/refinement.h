#pragma once

#include "prove/symbolic/encoder.h"

namespace miniopt::prove {

/// Both versions, encoded in one way.
class Comparison {
public:
  /// Throws Unsupported and smt::Exhausted.
  Comparison(const Question& question, const Approach& approach, Deadline deadline);

  Setting& setting() { return setting_; }
  const Trace& traceOf(Side side) const { return side == Side::Original ? original_ : changed_; }
  Values& valuesOf(Side side) {
    return (side == Side::Original ? originalEncoder_ : changedEncoder_).values();
  }

  /// Holds if, with the choices that its variables stand for, the new version does what the original cannot.
  Term violation() const { return violation_; }
  /// Whether the original has anything to choose.
  bool hasChoices() const { return (violation_->marks & mark::OfOriginal) != 0; }
  /// A loop of either goes beyond the bound.
  Term isCutOff() const { return original_.isCutOff || changed_.isCutOff; }

private:
  Term refines(const Scalar& original, const Scalar& changed);
  /// For values that have been through `Values::use`.
  Term allows(const Scalar& before, const Scalar& after);
  Term refinesBytes(Contents original, Contents changed, Term address, unsigned count);
  Term refinesWhole(Contents original, Contents changed, Term address, unsigned bytes);
  Term refines(const Row& original, const Row& changed);
  Term refines(Contents original, Contents changed, size_t region);
  Term refines(const View& original, const View& changed);
  Term matches(const Event& original, const Event& changed);
  Term matches(const ExpandedCall& original, const ExpandedCall& changed);
  Term areAliveTogether(const Trace& trace, size_t first, size_t second);
  Term undefinedInOriginal(size_t count) const;
  Term breaksNoAlias() const;

  void add(Term violation) { excusable_ = excusable_ || violation; }
  void placeDroppedLocals();
  void compareUndefined();
  void compareEvents();
  void compareExits(const Exit& original, const Exit& changed);
  void compareAccesses();
  void compareExpandedCalls(std::span<const ExpandedCall> original, std::span<const ExpandedCall> changed);
  void compareLifetimes();
  void compareLoop(unsigned number);
  void checkVariables(unsigned loop, Side side);

  Setting setting_;
  Encoder originalEncoder_;
  Encoder changedEncoder_;
  Trace original_;
  Trace changed_;
  /// The ways to go wrong that undefined behaviour in the original excuses, and the others.
  Term excusable_;
  Term inexcusable_;
  Term violation_;
  /// Where any of several comparisons may succeed, each must be free to fail at an address of its own.
  unsigned addressNumber_ = 0;
};

} // namespace miniopt::prove
