// print<value-numbers>: shows the classes of values that newgvn finds to be equal. It changes nothing.
//
//   Value numbers of @twins:
//     %i = %k
//     %i1 = %k1
//     0 = %d
//
// A class starts with its number: a constant, or its first member. A value that is alone is left out.
#include "support/hash_map.h"
#include "transforms/inspect/listing.h"
#include "transforms/scalar/value_numbers.h"

#include <fmt/ranges.h>

namespace miniopt {
namespace {

using ValueClass = std::vector<const Value*>;

std::vector<ValueClass> classesOf(const Function& function, const ValueNumbers& numbers) {
  std::vector<ValueClass> classes;
  HashMap<const Value*, size_t> placeOf;
  forEachInstruction(function, [&](const Instruction* member) {
    const Value* number = numbers[member];
    if (!number || number == member) return;
    if (placeOf.emplace(number, classes.size()).second) classes.push_back({number});
    classes[placeOf[number]].push_back(member);
  });
  return classes;
}

ListingData listClasses(Listing& listing, unsigned depth, std::span<const ValueClass> classes) {
  if (classes.empty()) listing.line(depth, "no two are equal");
  ListingData rows = ListingData::array();
  for (const ValueClass& members : classes) {
    const std::vector<std::string> names = listing.names(members);
    listing.line(depth, fmt::to_string(fmt::join(names, " = ")));
    rows.push_back(names);
  }
  return rows;
}

} // namespace

void printValueNumbers(Function& function, FunctionContext& context) {
  Listing listing("Value numbers", "value-numbers", function);
  const bool showsSteps = context.hasParameter("steps");
  const auto listRound = [&](const ValueNumbers& guesses) {
    if (!showsSteps) return;
    ListingData& rounds = listing.data["rounds"];
    listing.line(0, fmt::format("round {}", rounds.size() + 1));
    rounds.push_back(listClasses(listing, 1, classesOf(function, guesses)));
  };
  const std::optional<ValueNumbers> numbers = numberValues(function, context.dominators(), listRound);
  if (showsSteps) listing.line(0, "result");
  const unsigned depth = showsSteps ? 1 : 0;
  if (numbers) {
    listing.data["classes"] = listClasses(listing, depth, classesOf(function, *numbers));
  } else {
    listing.line(depth, fmt::format("they have not settled after {} rounds", MostNumberingRounds));
    listing.data["classes"] = nullptr;
  }
  listing.show(context);
}

} // namespace miniopt
