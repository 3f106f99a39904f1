// Each use of undef has picks of its own, so one quantifier over all of them falls apart into many small
// ones. Those are easier for the solver, and in each it is plain which picks of the new version's are worth
// copying.
#include "prove/symbolic/quantifiers.h"

#include <fmt/format.h>
#include <map>

namespace miniopt::prove {
namespace {

// Changes between "and" and "or" that are looked through. The comparison of two values lies at about half
// this.
constexpr unsigned DeepestSplit = 10;
// Every instance is a copy of the formula.
constexpr size_t MostInstances = 32;
constexpr unsigned MostEnumeratedBits = 4;

using Subject = std::pair<std::string_view, unsigned>;
/// The new version's variables, by what they are about.
using Models = std::map<Subject, std::vector<Term>>;
using Assignment = HashMap<Term, Term>;
/// Binds the original's picks in a formula that cannot be split.
using Binder = FunctionRef<Term(Term, const Models&)>;

Subject subjectOf(Term variable) { return {originOf(variable), variable->width}; }
bool hasPicks(Term term) { return (term->marks & mark::OriginalPick) != 0; }

Models modelsIn(Term term, uint8_t marks) {
  Models models;
  for (const Term variable : variablesIn(term, marks)) models[subjectOf(variable)].push_back(variable);
  return models;
}

Term assign(Term term, uint8_t marks, const Assignment& values) {
  return smt::Substitution(marks, [&](Term variable) { return values.at(variable); })(term);
}

std::vector<Term> conjunctsOf(Term whole) {
  std::vector<Term> parts;
  HashSet<Term> seen;
  for (std::vector<Term> pending{whole}; !pending.empty();) {
    const Term term = pending.back();
    pending.pop_back();
    if (!seen.insert(term).second) continue;
    const bool isNeither = term->is(smt::Op::Not) && term->operands[0]->is(smt::Op::Or);
    if (hasPicks(term) && term->is(smt::Op::And))
      pending.insert(pending.end(), {term->operands[1], term->operands[0]});
    else if (hasPicks(term) && isNeither)
      pending.insert(pending.end(), {!term->operands[0]->operands[1], !term->operands[0]->operands[0]});
    else
      parts.push_back(term);
  }
  return parts;
}

/// Formulas of which one must hold, and no two of which have a pick in common.
std::vector<Term> independentCasesOf(Term whole) {
  const std::vector<Term> negatedCases = conjunctsOf(!whole);
  std::vector<std::vector<Term>> picks;
  HashMap<Term, unsigned> occurrences;
  for (const Term negated : negatedCases)
    for (const Term pick : picks.emplace_back(variablesIn(negated, mark::OriginalPick))) ++occurrences[pick];

  std::vector<Term> cases;
  Term entangled = whole->terms->truth(false);
  for (size_t index = 0; index < negatedCases.size(); ++index) {
    if (std::ranges::all_of(picks[index], [&](Term pick) { return occurrences[pick] == 1; }))
      cases.push_back(!negatedCases[index]);
    else
      entangled = entangled || !negatedCases[index];
  }
  if (!entangled->isFalse()) cases.push_back(entangled);
  return cases;
}

/// `outer` has the new version's picks in the smallest formula around this one that has any of the kind.
Term forAllPicks(Term body, const Models& outer, unsigned depth, Binder bind) {
  if (!hasPicks(body)) return body;
  Models models = modelsIn(body, mark::ChangedPick);
  models.insert(outer.begin(), outer.end());
  if (depth == DeepestSplit) return bind(body, models);

  if (const std::vector<Term> parts = conjunctsOf(body); parts.size() > 1) {
    Term all = body->terms->truth(true);
    for (const Term part : parts) all = all && forAllPicks(part, models, depth + 1, bind);
    return all;
  }
  const std::vector<Term> cases = independentCasesOf(body);
  if (cases.size() == 1) return bind(body, models);
  Term any = body->terms->truth(false);
  for (const Term each : cases) any = any || forAllPicks(each, models, depth + 1, bind);
  return any;
}

/// Gives each variable one of the new version's that is about the same thing, or 0 if there is none. `which`
/// is told how many of the kind came before it.
Assignment imitate(std::span<const Term> variables, const Models& models, FunctionRef<size_t(size_t)> which) {
  Assignment values;
  std::map<Subject, size_t> earlier;
  for (const Term variable : variables) {
    const auto alike = models.find(subjectOf(variable));
    const size_t index = which(earlier[subjectOf(variable)]++);
    values[variable] =
        alike == models.end() ? like(variable, 0) : alike->second[std::min(index, alike->second.size() - 1)];
  }
  return values;
}

Assignment imitateInOrder(std::span<const Term> variables, const Models& models) {
  return imitate(variables, models, [](size_t earlier) { return earlier; });
}

/// Every way to imitate. Empty if there are too many.
std::vector<Assignment> allImitations(std::span<const Term> variables, const Models& models) {
  std::vector<Assignment> all{imitateInOrder(variables, {})};
  for (const Term variable : variables) {
    const auto alike = models.find(subjectOf(variable));
    if (alike == models.end()) continue;
    if (all.size() * alike->second.size() > MostInstances) return {};
    for (const Assignment& shorter : std::exchange(all, {}))
      for (const Term model : alike->second) all.emplace_back(shorter)[variable] = model;
  }
  return all;
}

Term forLikelyPicks(Term body, const Models& models) {
  const std::vector<Term> picks = variablesIn(body, mark::OriginalPick);
  std::vector<Assignment> attempts = allImitations(picks, models);
  if (attempts.empty()) {
    size_t mostModels = 0;
    for (const auto& [subject, alike] : models) mostModels = std::max(mostModels, alike.size());
    attempts.push_back(imitateInOrder(picks, models));
    for (size_t index = 0; index < std::min(mostModels, MostInstances / 4); ++index)
      attempts.push_back(imitate(picks, models, [&](size_t) { return index; }));
  }
  // This is the member that `Values::settle` takes.
  attempts.push_back(imitateInOrder(picks, {}));
  Term all = body->terms->truth(true);
  for (const Assignment& attempt : attempts) all = all && assign(body, mark::OriginalPick, attempt);
  return all;
}

/// The choices that the new version has too are copied. If the others are few, all their values are tried.
std::vector<Assignment> likelyChoicesIn(Term violation) {
  const std::vector<Term> choices = variablesIn(violation, mark::OriginalChoice);
  const Models models = modelsIn(violation, mark::ChangedChoice);
  std::vector<Assignment> attempts{imitateInOrder(choices, models)};
  unsigned bits = 0;
  for (const Term choice : choices) {
    if (models.contains(subjectOf(choice)) || bits + choice->width > MostEnumeratedBits) continue;
    bits += choice->width;
    for (const Assignment& shorter : std::exchange(attempts, {}))
      for (unsigned value = 0; value < 1U << choice->width; ++value)
        attempts.emplace_back(shorter)[choice] = like(choice, value);
  }
  if (!choices.empty() && !models.empty()) attempts.push_back(imitateInOrder(choices, {}));
  return attempts;
}

} // namespace

/// The original fixes its choices first, and cannot know what later uses of the new version's undef will
/// pick.
Term forAllOfOriginal(Term violation) {
  const Term whateverIsPicked = forAllPicks(violation, {}, 0, [](Term body, const Models&) {
    return forAll(variablesIn(body, mark::OriginalPick), body);
  });
  const std::vector<Term> choices = variablesIn(violation, mark::OriginalChoice);
  if (choices.empty()) return whateverIsPicked;
  return forAll(choices, exists(variablesIn(violation, mark::ChangedPick), whateverIsPicked));
}

Term forLikelyOfOriginal(Term violation) {
  Term all = violation->terms->truth(true);
  unsigned attempt = 0;
  for (const Assignment& choices : likelyChoicesIn(violation)) {
    ++attempt;
    // Against each choice, the new version picks anew.
    smt::Substitution afresh(mark::ChangedPick, [&](Term pick) {
      return pick->terms->variable(fmt::format("{}.{}", pick->text, attempt), pick->width, pick->marks);
    });
    all = all && forAllPicks(afresh(assign(violation, mark::OriginalChoice, choices)), {}, 0, forLikelyPicks);
  }
  return all;
}

} // namespace miniopt::prove
