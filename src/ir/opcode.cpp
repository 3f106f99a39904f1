#include "ir/opcode.h"

#include "support/keyword_table.h"

namespace miniopt {
namespace {

using namespace flag;
constexpr FlagInfo FlagRows[] = {
    {"inbounds", InBounds},     {"nusw", NoUnsignedSignedWrap},
    {"nuw", NoUnsignedWrap},    {"nsw", NoSignedWrap},
    {"exact", Exact},           {"disjoint", Disjoint},
    {"nneg", NonNegative},      {"samesign", SameSign},
    {"fast", FastMath},         {"reassoc", Reassociate},
    {"nnan", NoNaNs},           {"ninf", NoInfinities},
    {"nsz", NoSignedZeros},     {"arcp", Reciprocal},
    {"contract", Contract},     {"afn", Approximate},
    {"atomic", Atomic},         {"weak", Weak},
    {"volatile", Volatile},     {"inalloca", InAlloca},
    {"swifterror", SwiftError},
};

constexpr KeywordTable FlagsByName(FlagRows);
constexpr KeywordTable OpcodesByName(opcode_rows::Rows);

// Indexed by the predicate's value.
constexpr std::string_view FloatPredicates[] = {"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord",
                                                "uno",   "ueq", "ugt", "uge", "ult", "ule", "une", "true"};
struct IntPredicate {
  std::string_view name;
  Predicate predicate;
};
constexpr IntPredicate IntPredicates[] = {
    {"eq", Predicate::Eq},   {"ne", Predicate::Ne},   {"slt", Predicate::Slt}, {"sgt", Predicate::Sgt},
    {"sle", Predicate::Sle}, {"sge", Predicate::Sge}, {"ult", Predicate::Ult}, {"ugt", Predicate::Ugt},
    {"ule", Predicate::Ule}, {"uge", Predicate::Uge},
};

} // namespace

std::span<const FlagInfo> flagTable() { return FlagRows; }

Flags findFlag(std::string_view name) {
  const FlagInfo* row = FlagsByName.find(name);
  return row ? row->bits : 0;
}

const OpcodeInfo* findOpcode(std::string_view name) { return OpcodesByName.find(name); }

std::string_view predicateName(Predicate predicate) {
  for (const IntPredicate& row : IntPredicates)
    if (row.predicate == predicate) return row.name;
  return FloatPredicates[static_cast<unsigned>(predicate)];
}

std::optional<Predicate> findPredicate(Opcode compare, std::string_view name) {
  if (compare == Opcode::ICmp) {
    for (const IntPredicate& row : IntPredicates)
      if (row.name == name) return row.predicate;
  } else {
    for (size_t value = 0; value < std::size(FloatPredicates); ++value)
      if (FloatPredicates[value] == name) return static_cast<Predicate>(value);
  }
  return std::nullopt;
}

std::string_view predicateNames(Opcode compare) {
  return compare == Opcode::ICmp ? "eq ne slt sle sgt sge ult ule ugt uge"
                                 : "oeq one olt ole ogt oge ueq une ult ule ugt uge ord uno true false";
}

} // namespace miniopt
