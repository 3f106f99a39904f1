#include "interp/debugger/terms.h"

#include "interp/memory.h"
#include "ir/module.h"

namespace miniopt::interp {
namespace {

class Speller {
public:
  Speller(const Inspector& run, bool inHex) : run_(run), inHex_(inHex) {}

  std::string spell(const Term& term, unsigned depth) const {
    if (term.hasFields()) return spellFields(term, depth);
    if (!term.hasMembers()) return spellScalar(term);
    if (const std::optional<std::string> text = textIn(term)) return *text;
    return spellMembers(term.type, [&](uint64_t index) { return spell(term.member(index), depth); });
  }

private:
  std::optional<std::string> textIn(const Term& term) const {
    const bool hasBytes = term.type->isArray() && term.type->element()->isInteger(8);
    if (inHex_ || !hasBytes || !term.address) return std::nullopt;
    return run_.spellText(*term.address, term.type->memberCount());
  }

  std::string spellFields(const Term& record, unsigned depth) const {
    std::string text;
    for (const SourceField& field : fieldsOf(record.declared)) {
      if (!text.empty()) text += ", ";
      if (text.size() > LongestRecord || depth == DeepestType) return '{' + text + "...}";
      if (!field.name.empty()) text += field.name + " = ";
      const std::optional<Term> member = fieldOf(run_, record, field);
      text += member ? spell(*member, depth + 1) : "?";
    }
    return '{' + text + '}';
  }

  std::string spellScalar(const Term& term) const {
    const std::vector<Cell> cells = term.address ? run_.load(term.type, *term.address) : term.cells;
    std::string plain = run_.spell(term.type, cells.data());
    if (cells.size() != 1 || cells[0].unknown != 0) return plain;
    if (term.type->isPointer() && isCharacter(term.declaredPointee)) return plain + textAt(cells[0].bits);
    if (!term.type->isInteger()) return plain;
    const auto bits = static_cast<uint64_t>(cells[0].bits & maskOf(term.type->width()));
    if (inHex_) return fmt::format("{:#x}", bits);
    const bool isLegible = isCharacter(term.declared) && bits >= ' ' && bits <= '~';
    if (isLegible) return fmt::format("{} '{}'", bits, static_cast<char>(bits));
    return isUnsignedNumber(term.declared) ? std::to_string(bits) : plain;
  }

  /// A pointer is worth showing even if it leads nowhere.
  std::string textAt(uint64_t address) const {
    try {
      const std::optional<std::string> text = run_.spellText(address, UINT64_MAX);
      return text ? ' ' + *text : "";
    } catch (const Stop&) {
      return "";
    }
  }

  // Further fields are left out once the text has filled about a screen.
  static constexpr size_t LongestRecord = 2000;

  const Inspector& run_;
  bool inHex_;
};

} // namespace

Term Term::declaredAs(const MetadataNode* sourceType) const {
  Term term = *this;
  term.declared = coreOf(sourceType);
  if (const Type* target = storageOf(pointeeOf(term.declared), type->context())) {
    term.pointee = target;
    term.declaredPointee = coreOf(pointeeOf(term.declared));
  }
  return term;
}

Term Term::member(uint64_t index) const {
  const Type* part = type->member(index);
  if (address)
    return Term{.type = part, .address = *address + type->memberOffset(index)}.declaredAs(declared);
  auto start = cells.begin();
  for (uint64_t earlier = 0; earlier < index; ++earlier) start += cellCount(type->member(earlier));
  return {part, {start, start + cellCount(part)}};
}

std::optional<Term> fieldOf(const Inspector& run, const Term& record, const SourceField& field) {
  Context& context = record.type->context();
  const Type* storage = storageOf(field.type, context);
  if (!storage || !record.address) return std::nullopt;
  const uint64_t address = *record.address + field.offset / 8;
  if (field.width == 0) return Term{.type = storage, .address = address}.declaredAs(field.type);

  const unsigned shift = field.offset % 8;
  if (field.width > 64 - shift) return std::nullopt;
  const unsigned bytes = (shift + field.width + 7) / 8;
  Cell cell = run.load(context.intType(8 * bytes), address)[0];
  const auto mask = static_cast<uint64_t>(maskOf(field.width));
  cell.bits = cell.bits >> shift & mask;
  cell.unknown = cell.unknown >> shift & mask;
  return Term{context.intType(field.width), {cell}}.declaredAs(field.type);
}

std::string spellTerm(const Inspector& run, const Term& term, bool inHex) {
  return Speller(run, inHex).spell(term, 0);
}

} // namespace miniopt::interp
