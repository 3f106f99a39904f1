#include "parser/reader.h"

namespace miniopt {
namespace {

std::string_view describe(AttributeInfo::Usage place) {
  if (place == AttributeInfo::OnFunction) return "a function";
  return place == AttributeInfo::OnResult ? "a result" : "a parameter";
}

const AttributeInfo* rowOf(const Token& token) {
  return token.is(TokenKind::Word) ? findAttribute(token.text) : nullptr;
}

bool startsAttribute(const Token& token) {
  return token.is(TokenKind::AttributeGroup) || token.is(TokenKind::String) || rowOf(token);
}

constexpr std::string_view CallingConventions =
    "fastcc coldcc tailcc ghccc anyregcc swiftcc swifttailcc cfguard_checkcc cxx_fast_tlscc webkit_jscc "
    "graalcc hhvmcc hhvm_ccc "
    "preserve_mostcc preserve_allcc preserve_nonecc win64cc x86_64_sysvcc x86_stdcallcc x86_fastcallcc "
    "x86_thiscallcc "
    "x86_vectorcallcc x86_regcallcc x86_intrcc intel_ocl_bicc arm_apcscc arm_aapcscc arm_aapcs_vfpcc "
    "aarch64_vector_pcs "
    "aarch64_sve_vector_pcs aarch64_sme_preservemost_from_x0 aarch64_sme_preservemost_from_x1 "
    "aarch64_sme_preservemost_from_x2 "
    "riscv_vector_cc riscv_vls_cc msp430_intrcc avr_intrcc avr_signalcc m68k_intrcc m68k_rtdcc ptx_kernel "
    "ptx_device spir_func spir_kernel "
    "cheriot_compartmentcallcc cheriot_compartmentcalleecc cheriot_librarycallcc";

} // namespace

Attribute Reader::readStringAttribute() {
  Attribute attribute{.kind = Attr::String};
  attribute.key = readString("an attribute");
  if (accept('=')) attribute.text = readString("the attribute's value, in quotes");
  return attribute;
}

Type* Reader::readTypeArgument(const AttributeInfo& row, const Type* valueType, SourceOffset start) {
  Type* pointee = valueType && valueType->isPointer() ? valueType->spelledPointee() : nullptr;
  // Before LLVM 12 the pointee said it.
  if (pointee && !token_.is('(')) return pointee;
  expect('(');
  Type* type = readType();
  expect(')');
  needs(typeArgumentFeature(row.kind));
  if (pointee && pointee != type)
    findings_.typedMistakes.push_back(
        errorAt(start, "'{}({})' does not fit '{}'", row.name, toText(type), toText(valueType)));
  return type;
}

Attribute Reader::readKeywordAttribute(const AttributeInfo& row, const Type* valueType) {
  using Argument = AttributeInfo::Argument;
  const SourceOffset start = token_.offset;
  advance();
  needs(row.sinceVersion);
  Attribute attribute{.kind = row.kind};
  const bool hasArgument = token_.is('(');
  switch (row.argument) {
  case Argument::None:
    if (hasArgument) throw unsupported(start, fmt::format("an argument on '{}'", row.name));
    break;
  case Argument::Alignment:
  case Argument::Number:
    if (!accept('(') && !accept('=') && row.argument == Argument::Number) expect('(');
    attribute.number = row.kind == Attr::Align || row.kind == Attr::AlignStack
                           ? readAlignment()
                           : readNumber("a number of bytes");
    if (hasArgument) expect(')');
    if (attribute.number == 0) throw errorAt(start, "'{}' needs a number above 0", row.name);
    break;
  case Argument::Type: attribute.type = readTypeArgument(row, valueType, start); break;
  case Argument::OptionalText:
    if (!hasArgument) break;
    needs(Feature::UnwindTableKinds);
    [[fallthrough]];
  case Argument::Text: attribute.text = readParenthesized();
  }
  if (row.kind == Attr::Memory && !MemoryEffects().parse(attribute.text))
    throw errorAt(start, "'memory({})' is malformed", attribute.text)
        .hint("write for example 'memory(read, argmem: readwrite)'");
  return attribute;
}

AttributeSet Reader::readAttributes(AttributeInfo::Usage place, const Type* valueType) {
  SmallVector<Attribute> attributes;
  for (;;) {
    if (token_.is(TokenKind::String)) {
      attributes.push_back(readStringAttribute());
    } else if (token_.is(TokenKind::AttributeGroup) && place == AttributeInfo::OnFunction) {
      const AttributeSet group = lookup(symbols_.attributeGroups, readName().number);
      if (attributes.empty() && !startsAttribute(token_)) return group;
      attributes.insert(attributes.end(), group.items().begin(), group.items().end());
    } else {
      const AttributeInfo* row = rowOf(token_);
      if (!row) break;
      if ((row->usage & place) == 0 && row->kind != Attr::Align)
        throw errorAt(token_.offset, "'{}' does not apply to {}", row->name, describe(place));
      attributes.push_back(readKeywordAttribute(*row, valueType));
    }
  }
  return attributes.empty() ? AttributeSet() : AttributeSet(context_, attributes);
}

std::string_view Reader::readCallingConvention() {
  const std::string_view word = token_.text;
  if (!token_.is(TokenKind::Word) || acceptWord("ccc") || !(contains(word, "cc") || contains(word, "_")))
    return {};
  const SourceOffset start = token_.offset;
  if (acceptWord("cc")) {
    const uint64_t number = readNumber("a calling convention", 1023);
    return number == 0 ? "" : context_.saveText(fmt::format("cc{}", number));
  }
  const bool isNumbered = word.starts_with("cc") && word.size() <= 6 &&
                          word.find_first_not_of("0123456789", 2) == std::string_view::npos;
  if (!isNumbered && !word.starts_with("amdgpu_") && !isOneOf(word, CallingConventions)) return {};
  advance();
  if (word == "riscv_vls_cc") readParenthesized();
  return textSince(start);
}

} // namespace miniopt
