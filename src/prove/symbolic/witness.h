#pragma once

#include "prove/scenario.h"
#include "prove/smt/z3.h"
#include "prove/symbolic/refinement.h"

namespace miniopt::prove {

/// Turns a solution of the solver's into an input for the interpreter.
class Witness {
public:
  explicit Witness(Comparison& comparison);

  /// The terms whose values `scenarioFor` needs.
  std::span<const Term> wanted() const { return wanted_; }
  /// The interpreter can build the objects: they are small, and lie apart.
  Term fitsInterpreter() const { return fits_; }
  /// Besides, no input is poison and every call returns, which makes a more telling example.
  Term isOrdinary() const { return fits_ && isOrdinary_; }

  Scenario scenarioFor(const smt::Model& model);

private:
  void want(Term term);
  void wantObject(Term number);
  void wantInput(const Scalar& value, bool isPointer, Term isUsed);
  Row settled(const Row& value);

  std::optional<size_t> objectFor(Term number);
  Datum datumFor(const Scalar& value, bool isPointer);
  std::vector<Datum> dataFor(const Row& value, const Type* type);
  void addReplies(const Trace& trace, Side side);
  void addRead(const UnknownRead& read);

  Comparison& comparison_;
  Objects& objects_;
  std::vector<Term> wanted_;
  HashSet<Term> isWanted_;
  /// The numbers of the objects that inputs point into.
  std::vector<Term> numbers_;
  Term fits_;
  Term isOrdinary_;

  // While a scenario is made.
  const smt::Model* model_ = nullptr;
  Scenario scenario_;
  std::map<uint64_t, size_t> indexByNumber_;
  std::map<uint64_t, std::pair<std::string, size_t>> replyByEvent_;
};

} // namespace miniopt::prove
