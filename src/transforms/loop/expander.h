// Turns the formulas of analysis/evolution.h back into instructions: a product for each term, and their sum.
#pragma once

#include "analysis/trip_count.h"
#include "dialect/vocabulary.h"
#include "ir/builder.h"

namespace miniopt {

/// Writes polynomials and trip counts out as instructions. Their unknowns must be available at the builder's
/// place.
class Expander {
public:
  /// `round` stands for the rounds of the one loop that the polynomials mention, if they mention any.
  explicit Expander(IRBuilder& builder, Value* round = nullptr) : builder_(builder), round_(round) {}

  /// Whether the vocabulary has what writing it out takes.
  static bool canWrite(const Polynomial& polynomial, const Type* type, const Vocabulary& vocabulary);
  static bool canWrite(const TripCount& trips, const Vocabulary& vocabulary);

  /// For a pointer type, the polynomial must be one pointer plus an offset.
  Value* write(const Polynomial& polynomial, Type* type);
  Value* writeBackEdges(const TripCount& trips);
  /// One more than the back edges; in the count's own width that may wrap to zero.
  Value* writeRounds(const TripCount& trips, Type* type);

private:
  using FrozenValues = HashMap<const Value*, Value*>;

  Value* writeAddress(const Polynomial& address);
  Value* writeSum(const Polynomial& polynomial, Type* type);
  Value* writeProduct(const Polynomial::Term& term, const Polynomial& whole, Type* type,
                      FrozenValues& frozen);
  Value* writeFactor(const Factor& factor, Type* type);
  Value* writeSteps(const TripCount& trips);

  IRBuilder& builder_;
  Value* round_;
};

/// Writing a recurrence out uses its step in more places than the loop did, and each use of undef may differ.
/// This freezes the unknowns of steps, each once, if the vocabulary has `freeze`.
class StepFreezer {
public:
  StepFreezer(IRBuilder& builder, const Vocabulary& vocabulary)
      : builder_(builder), vocabulary_(vocabulary) {}

  /// The same recurrence in terms of the frozen values, in its start too.
  Recurrence freeze(const Recurrence& path);

private:
  Polynomial substitute(const Polynomial& polynomial) const;

  IRBuilder& builder_;
  const Vocabulary& vocabulary_;
  HashMap<const Value*, Value*> frozen_;
};

} // namespace miniopt
