#include "pipeline/parse_subset.h"

#include "ir/integer.h"
#include "pipeline/pipeline.h"
#include "support/text.h"

namespace miniopt {
namespace {

constexpr std::string_view Base = "lab";
constexpr std::string_view UnsignedCompares = "unsigned";
constexpr std::string_view IntrinsicPrefix = "llvm.";
constexpr TypeKind FloatKinds[] = {TypeKind::Half,    TypeKind::BFloat, TypeKind::Float,   TypeKind::Double,
                                   TypeKind::X86Fp80, TypeKind::Fp128,  TypeKind::PpcFp128};

bool addInteger(Subset& subset, std::string_view word) {
  if (!word.starts_with('i')) return false;
  const uint64_t width = parseNumber(word.substr(1)).value_or(0);
  if (width == 0 || width > Integer::MaxWidth) return false;
  subset.integerWidths.push_back(width);
  return true;
}

bool addFloat(Subset& subset, std::string_view word, NearestName& nearest) {
  for (const TypeKind kind : FloatKinds) {
    nearest.consider(typeKeyword(kind));
    if (typeKeyword(kind) != word) continue;
    subset.floatKinds.push_back(kind);
    return true;
  }
  return false;
}

bool addOpcode(Subset& subset, std::string_view word, NearestName& nearest) {
  for (const OpcodeInfo& row : opcode_rows::Rows) {
    if (row.opcode == Opcode::None) continue;
    nearest.consider(row.name);
    if (row.name != word) continue;
    subset.opcodes.push_back(row.opcode);
    return true;
  }
  return false;
}

bool addIntrinsic(Subset& subset, std::string_view word, NearestName& nearest) {
  for (unsigned index = 0; index < static_cast<unsigned>(Builtin::None); ++index) {
    const BuiltinInfo& row = info(static_cast<Builtin>(index));
    if (!row.name.starts_with(IntrinsicPrefix)) continue;
    const std::string_view shortName = row.name.substr(IntrinsicPrefix.size());
    nearest.consider(shortName);
    if (word != row.name && word != shortName) continue;
    subset.intrinsics.push_back(row.builtin);
    return true;
  }
  return false;
}

void addWord(Subset& subset, std::string_view word) {
  if (word == UnsignedCompares) {
    subset.comparesUnsigned = true;
    return;
  }
  NearestName nearest(word);
  nearest.consider(UnsignedCompares);
  if (addInteger(subset, word) || addFloat(subset, word, nearest)) return;
  // Opcodes come first, so `trunc` is the cast, and `llvm.trunc` the intrinsic.
  if (addOpcode(subset, word, nearest) || addIntrinsic(subset, word, nearest)) return;
  const std::string problem = fmt::format(
      "'{}' in the subset is no opcode, scalar type or intrinsic, nor '{}'", word, UnsignedCompares);
  if (nearest.best().empty()) throw UsageError(problem);
  throw UsageError(fmt::format("{}; did you mean '{}'?", problem, nearest.best()));
}

} // namespace

Subset parseSubset(std::string_view text) {
  const std::vector<std::string_view> words = split(text, '+');
  const bool lacksWord = text.ends_with('+') || contains(text, "++");
  if (words.empty() || words[0] != Base || lacksWord)
    throw UsageError(fmt::format("the subset '{}' is neither 'lab' nor like 'lab+shl+i64'", text));
  Subset subset;
  for (const std::string_view word : std::span(words).subspan(1)) addWord(subset, word);
  return subset;
}

} // namespace miniopt
