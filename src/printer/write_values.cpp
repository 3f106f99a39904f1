#include "ir/float_format.h"
#include "ir/names.h"
#include "printer/writer.h"

#include <fmt/core.h>

namespace miniopt {
namespace {

std::string_view spellZero(const Type* type) {
  if (type->isPointer()) return "null";
  return type->is(TypeKind::Token) ? "none" : "zeroinitializer";
}

void printInteger(TextBuffer& out, const Integer& number) {
  if (number.width() == 1)
    out << (number.isZero() ? "false" : "true");
  else if (number.width() <= 64)
    out << number.signed64();
  else
    out << fmt::format("{}", number.asSigned());
}

/// What a value of type `metadata` wraps.
MetadataField fieldOf(const CompoundKey& key) {
  if (key.node) return MetadataField(key.node);
  if (key.parts.empty()) return MetadataField(MetadataField::Kind::String, key.text);
  return MetadataField(key.parts[0]);
}

struct Brackets {
  std::string_view opening;
  std::string_view closing;
};

Brackets bracketsOf(const Type* aggregate) {
  if (aggregate->isArray()) return {"[", "]"};
  if (aggregate->isVector()) return {"<", ">"};
  if (aggregate->isPacked()) return {"<{ ", " }>"};
  return {"{ ", " }"};
}

} // namespace

void Writer::writeTyped(const Value* value) {
  writeType(value->spelledType());
  out_ << ' ';
  writeValue(value);
}

void Writer::writeFlags(Flags flags) {
  for (auto row = flagTable().begin(); flags != 0 && row != flagTable().end(); ++row) {
    if ((flags & row->bits) != row->bits) continue;
    out_ << ' ' << row->name;
    flags &= ~row->bits;
  }
}

void Writer::writeAddressSpace(const Value* pointer, std::string_view before, std::string_view after) {
  if (const unsigned space = pointer->type()->addressSpace())
    out_ << before << "addrspace(" << space << ')' << after;
}

void Writer::writeCodeAddressSpace(const Value* code) {
  const unsigned space = code->type()->addressSpace();
  if (space != 0 || code->context().layout().programAddressSpace() != 0)
    out_ << " addrspace(" << space << ')';
}

void Writer::writeValue(const Value* value) {
  if (const auto* local = value->as<LocalValue>()) return labels_.print(out_ << '%', local);
  if (const auto* global = value->as<Global>()) {
    // A debug record may outlive the global that it names, and metadata may name one that an excerpt lacks.
    if (global->isErased() || (numbers_ && numbers_->leavesOut(global)))
      return writeValue(makeUndef(global->type()));
    if (!global->name().empty()) return printName(out_ << '@', global->name());
    out_ << '@';
    if (isDump())
      out_ << global->number;
    else
      writeNumberOf(global);
  } else if (const Integer* number = intValue(value)) {
    printInteger(out_, *number);
  } else if (const auto* real = value->as<ConstantFloat>()) {
    out_ << floatText(real);
  } else {
    writeCompound(value->as<Constant>());
  }
}

void Writer::writeCompound(const Constant* constant) {
  const CompoundKey& key = constant->as<CompoundConstant>()->key();
  switch (key.kind) {
  case ValueKind::Zero: out_ << spellZero(key.type); break;
  case ValueKind::Undef: out_ << "undef"; break;
  case ValueKind::Poison: out_ << (dialect_.has(Feature::Poison) ? "poison" : "undef"); break;
  case ValueKind::Bytes: printQuoted(out_ << 'c', key.text); break;
  case ValueKind::Aggregate: writeAggregate(constant); break;
  case ValueKind::Expression: writeExpression(key); break;
  case ValueKind::InlineAsm: out_ << "asm " << key.text; break;
  case ValueKind::Wrapped:
    out_ << key.text << ' ';
    writeValue(key.parts[0]);
    break;
  case ValueKind::BlockAddress:
    out_ << "blockaddress(";
    writeValue(key.parts[0]);
    out_ << ", " << (numbers_ ? numbers_->blockLabel(key.parts[0]->as<Function>(), key.text) : key.text)
         << ')';
    break;
  case ValueKind::Metadata: writeField(fieldOf(key)); break;
  default: out_ << key.text;
  }
}

/// Puts the value into lane 0, and copies that lane to all.
void Writer::writeSplatAsShuffle(const Constant* splat) {
  Type* type = splat->spelledType();
  out_ << "shufflevector (";
  writeType(type);
  out_ << " insertelement (";
  writeTyped(makeUndef(type));
  out_ << ", ";
  writeTyped(splat->parts()[0]);
  out_ << ", i32 0), ";
  writeTyped(makeUndef(type));
  out_ << ", ";
  writeTyped(makeZero(type->withScalar(type->context().intType(32))));
  out_ << ')';
}

void Writer::writeAggregate(const Constant* constant) {
  const Type* type = constant->type();
  const Constant* lane =
      type->isScalable() || dialect_.has(Feature::PrintsSplats) ? constant->splatValue() : nullptr;
  if (type->isScalable() && !dialect_.has(Feature::SplatSyntax)) return writeSplatAsShuffle(constant);
  if (lane && (type->isScalable() || lane->is<ConstantNumber>())) {
    out_ << "splat (";
    writeTyped(lane);
    out_ << ')';
    return;
  }
  const Brackets brackets = bracketsOf(type);
  out_ << brackets.opening;
  Separator comma;
  for (const Constant* member : constant->parts()) {
    out_ << comma;
    writeTyped(member);
  }
  out_ << brackets.closing;
}

void Writer::writeExpression(const CompoundKey& key) {
  out_ << info(key.opcode).name;
  writeFlags(key.flags);
  if (isCompare(key.opcode)) out_ << ' ' << predicateName(key.predicate);
  if (!key.text.empty()) out_ << " inrange(" << key.text << ')';
  out_ << " (";
  if (key.sourceType) writeType(key.sourceType);
  for (size_t index = 0; index < key.parts.size(); ++index) {
    if (index != 0 || key.sourceType) out_ << ", ";
    if (index != 0 && index == key.inRangePart) out_ << "inrange ";
    writeTyped(key.parts[index]);
  }
  if (isCast(key.opcode)) {
    out_ << " to ";
    writeType(key.type);
  }
  out_ << ')';
}

} // namespace miniopt
