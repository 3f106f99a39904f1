// What attributes and metadata promise. A promise of the original's may be passed over, which only makes a
// proof harder. One of the new version's must be kept, or be one that the original makes too.
#include "prove/symbolic/encoder.h"

#include "prove/symbolic/floats.h"
#include "support/text.h"

#include <charconv>
#include <fmt/format.h>

namespace miniopt::prove {
namespace {

constexpr std::string_view UnderstoodMetadata =
    "range nonnull noundef align dereferenceable dereferenceable_or_null "
    "tbaa tbaa.struct llvm.loop callees";
constexpr std::string_view HarmlessMetadata = "prof unpredictable nontemporal annotation srcloc DIAssignID "
                                              "heapallocsite nosanitize pcsections irr_loop make.implicit";

struct ClassName {
  std::string_view word;
  unsigned classes;
};

using namespace float_class;
constexpr ClassName ClassNames[] = {
    {"all", ~0U},
    {"nan", Nan},
    {"snan", SignallingNan},
    {"qnan", QuietNan},
    {"inf", Infinity},
    {"ninf", NegativeInfinity},
    {"pinf", PositiveInfinity},
    {"norm", NegativeNormal | PositiveNormal},
    {"nnorm", NegativeNormal},
    {"pnorm", PositiveNormal},
    {"sub", NegativeSubnormal | PositiveSubnormal},
    {"nsub", NegativeSubnormal},
    {"psub", PositiveSubnormal},
    {"zero", Zero},
    {"nzero", NegativeZero},
    {"pzero", PositiveZero},
};

Int128 readNumber(std::string_view text) {
  text = trim(text);
  const bool isNegative = text.starts_with('-');
  UInt128 magnitude = 0;
  for (const char digit : text.substr(isNegative ? 1 : 0)) {
    if (!isDigit(digit)) throw Unsupported{fmt::format("the number '{}' in an attribute", text)};
    magnitude = magnitude * 10 + (digit - '0');
  }
  return static_cast<Int128>(isNegative ? -magnitude : magnitude);
}

unsigned readFloatClasses(std::string_view words) {
  unsigned classes = 0;
  for (const std::string_view word : split(words, ' ')) {
    const auto* row = std::ranges::find(ClassNames, word, &ClassName::word);
    classes |= row != std::end(ClassNames) ? row->classes : static_cast<unsigned>(readNumber(word));
  }
  return classes;
}

/// The range may wrap round.
Term isInRange(Term bits, Int128 first, Int128 end) {
  return unsignedLess(bits - like(bits, first), like(bits, end) - like(bits, first));
}

/// The text is like "i32 0, 10".
Term isInRange(Term bits, std::string_view text) {
  const size_t space = text.find(' ');
  const size_t comma = text.find(',');
  return isInRange(bits, readNumber(text.substr(space, comma - space)), readNumber(text.substr(comma + 1)));
}

uint64_t writableBytes(AttributeSet attributes) {
  const Attribute* size = attributes.find(Attr::Dereferenceable);
  return size && attributes.has(Attr::Writable) ? size->number : 0;
}

Int128 numberIn(const MetadataNode* node, size_t index) {
  const Constant* constant = node->fields[index].constant();
  if (!constant || !intValue(constant)) throw Unsupported{"metadata with such a number"};
  return intValue(constant)->asSigned();
}

} // namespace

void Encoder::requireDereferenceable(const Scalar& pointer, uint64_t bytes, bool mayBeNull) {
  if (bytes == 0) return;
  const Scalar single = decisive(pointer);
  const Term isExcused = terms_.truth(mayBeNull) && equal(single.bits, 0);
  undefinedIf(!isExcused && !isAccessible(single, like(single.bits, bytes), false));
}

Row Encoder::applyAttributes(Row value, const Type* type, AttributeSet attributes) {
  if (attributes.empty()) return value;
  for (Scalar& scalar : value) {
    if (attributes.has(Attr::NonNull)) scalar = poisonWhere(scalar, [](Term bits) { return equal(bits, 0); });
    // With `byval`, it is the alignment of the copy.
    if (const Attribute* align = attributes.find(Attr::Align); align && !attributes.has(Attr::ByVal))
      scalar = poisonWhere(scalar, [&](Term bits) { return !isAligned(bits, align->number); });
    if (const Attribute* range = attributes.find(Attr::Range))
      scalar = poisonWhere(scalar, [&](Term bits) { return !isInRange(bits, range->text); });
    if (const Attribute* classes = attributes.find(Attr::NoFpClass)) {
      const FloatFormat format(scalarsOf(type)[0].type);
      scalar =
          poisonWhere(scalar, [&](Term bits) { return format.isIn(readFloatClasses(classes->text), bits); });
    }
    if (const Attribute* size = attributes.find(Attr::Dereferenceable))
      requireDereferenceable(scalar, size->number, false);
    if (const Attribute* size = attributes.find(Attr::DereferenceableOrNull))
      requireDereferenceable(scalar, size->number, true);
    if (const Attribute* copied = attributes.find(Attr::ByVal))
      requireDereferenceable(scalar, copied->type->allocSize(), false);
    if (attributes.has(Attr::NoUndef)) scalar = decisive(scalar);
  }
  if (const uint64_t bytes = writableBytes(attributes); bytes != 0)
    undefinedIf(!isAccessible(values_.settle(value[0]), like(value[0].bits, bytes), true));
  return value;
}

Row Encoder::applyMetadata(Row value, const Instruction* instruction) {
  for (Scalar& scalar : value) {
    if (const MetadataNode* ranges = instruction->attachment("range")) {
      scalar = poisonWhere(scalar, [&](Term bits) {
        Term isInAny = terms_.truth(false);
        for (size_t index = 0; index + 1 < ranges->fields.size(); index += 2)
          isInAny = isInAny || isInRange(bits, numberIn(ranges, index), numberIn(ranges, index + 1));
        return !isInAny;
      });
    }
    if (instruction->attachment("nonnull"))
      scalar = poisonWhere(scalar, [](Term bits) { return equal(bits, 0); });
    if (const MetadataNode* align = instruction->attachment("align"))
      scalar = poisonWhere(scalar, [&](Term bits) { return !isAligned(bits, numberIn(align, 0)); });
    if (const MetadataNode* size = instruction->attachment("dereferenceable"))
      requireDereferenceable(scalar, numberIn(size, 0), false);
    if (const MetadataNode* size = instruction->attachment("dereferenceable_or_null"))
      requireDereferenceable(scalar, numberIn(size, 0), true);
    if (instruction->attachment("noundef")) scalar = decisive(scalar);
  }
  return value;
}

void Encoder::requireListedCallee(const Instruction* call) {
  const MetadataNode* listed = call->attachment("callees");
  if (!listed || call->callee()->is<Function>()) return;
  const Term address = decisive(scalarOf(call->callee())).bits;
  Term isListed = terms_.truth(false);
  for (const MetadataField& field : listed->fields) {
    if (!field.constant() || !field.constant()->type()->isPointer())
      throw Unsupported{"such a list of callees"};
    isListed = isListed || equal(address, scalarOf(field.constant()).bits);
  }
  undefinedIf(!isListed);
}

void Encoder::assumeBundle(std::string_view tag, std::span<const Value* const> operands) {
  const bool isAboutPointer = !operands.empty() && operands[0]->type()->isPointer() &&
                              std::ranges::all_of(operands.subspan(1), [](const Value* operand) {
                                return operand->type()->isInteger();
                              });
  const auto operand = [&](size_t index) {
    return zeroExtend(decisive(scalarOf(operands[index])).bits, objects_.pointerBits());
  };
  if (tag == "noundef" && operands.size() == 1) {
    for (const Scalar& scalar : valueOf(operands[0])) decisive(scalar);
  } else if (tag == "nonnull" && isAboutPointer) {
    undefinedIf(equal(operand(0), 0));
  } else if (tag == "align" && isAboutPointer && operands.size() >= 2) {
    const Term address = operands.size() == 2 ? operand(0) : operand(0) - operand(2);
    const Term lowBits = operand(1) - like(address, 1);
    // Only null has an alignment that is no power of two.
    const Term isPowerOfTwo = equal(operand(1) & lowBits, 0);
    undefinedIf(!equal(smt::choose(isPowerOfTwo, address & lowBits, address), 0));
  } else if (tag == "dereferenceable" && isAboutPointer && operands.size() == 2) {
    undefinedIf(!equal(operand(1), 0) && !isAccessible(decisive(scalarOf(operands[0])), operand(1), false));
  } else if (side_ == Side::Changed && !isOneOf(tag, "ignore cold")) {
    throw Unsupported{fmt::format("the assumption '{}'", tag)};
  }
}

void Encoder::encodeAssumption(const Call& call) {
  undefinedIf(!isSet(decisive(call.arguments[0][0]).bits));
  unsigned next = 1 + call.instruction->argumentCount();
  for (const auto& [tag, count] : call.instruction->signature().bundles) {
    SmallVector<const Value*, 3> operands;
    while (operands.size() < count) operands.push_back(call.instruction->operand(next++));
    assumeBundle(tag, operands);
  }
}

void Encoder::checkMetadata(const Instruction* instruction) const {
  if (side_ == Side::Original) return;
  for (const Attachment& attachment : instruction->attachments())
    if (!isOneOf(attachment.name, UnderstoodMetadata) && !isOneOf(attachment.name, HarmlessMetadata))
      throw Unsupported{fmt::format("the metadata '!{}'", attachment.name)};
}

Term Encoder::isForbidden(const Scalar& pointer, Effects effects) {
  const auto forbids = [&](Effects allowed) {
    // Since LLVM 22, code that may only write may read what it has written.
    const bool mayReadBack = side_ == Side::Original && mayWrite(allowed);
    return (effects & ~allowed) != 0 && !mayReadBack;
  };
  // No access is known to be one of `errno`.
  Term forbidden =
      terms_.truth(forbids(hasNewPromises_ ? promises_.otherThanErrno() : promises_.memory.other));
  for (size_t index = 0; index < function_.arguments().size() && setting_.tracksParameters; ++index)
    forbidden = smt::choose(equal(pointer.via, index + 1),
                            terms_.truth(forbids(promises_.accessThrough(index))), forbidden);
  if (forbidden->isFalse() && readOnlyCopies_.empty()) return forbidden;

  // Constants may always be read, also those of the caller's.
  const Targets targets = targetsOf(pointer.object);
  if (!mayWrite(effects))
    forbidden = forbidden && !(isOutside(pointer.object, targets) && objects_.isReadOnly(pointer.object));
  for (const Object* target : targets.objects) {
    if (mayWrite(effects) && readOnlyCopies_.contains(target)) {
      forbidden = forbidden || equal(pointer.object, objects_.numberOf(*target));
      continue;
    }
    const bool isOwn = target->kind == Object::Kind::Stack || (target->isLocal() && side_ == Side::Original);
    if (isOwn || (target->isConstant(side_) && !mayWrite(effects)))
      forbidden = forbidden && !equal(pointer.object, objects_.numberOf(*target));
  }
  return forbidden;
}

Term Encoder::isUncapturable(const Scalar& pointer) const {
  Term promised = terms_.truth(false);
  for (size_t index = 0; index < promises_.parameters.size(); ++index)
    if (promises_.keepsNoCopyOf(index)) promised = promised || equal(pointer.via, index + 1);
  return promised && !pointer.isPoison;
}

void Encoder::checkCopyOf(const Scalar& pointer) {
  for (size_t index = 0; index < promises_.parameters.size() && hasNewPromises_; ++index) {
    const Promises::Parameter& promised = promises_.parameters[index];
    if (promised.keepsNoCopy || promised.access != effect::ReadWrite)
      unconfirmedIf(equal(pointer.via, index + 1));
  }
}

/// Some promises follow from what the body is seen to do. Any other must be the original's too.
void Encoder::checkNewPromises() {
  const Function& original = setting_.frameOf(Side::Original).function();
  const Promises earlier = Promises::of(original);
  promisesProgressAnew_ =
      function_.has(Attr::MustProgress) && !original.has(Attr::MustProgress) && !earlier.willReturn;
  hasNewPromises_ = side_ == Side::Changed && !earlier.implies(promises_);
  unconfirmedIf(terms_.truth(promises_.isSpeculatable && !earlier.isSpeculatable));
  for (const std::string& word : promises_.others) {
    const bool isCheckedAtCalls =
        isOneOf(word, "nofree nosync norecurse nocallback") || word.starts_with("nofree ");
    const bool isChecked = isCheckedAtCalls || word.starts_with("returned");
    // Removing a store can break this one, although both make it.
    const bool isInherited = earlier.others.contains(word) && !word.starts_with("initializes");
    unconfirmedIf(terms_.truth(!isChecked && !isInherited));
  }
}

/// Where the original makes the same promises, a callee that breaks them does so in both.
void Encoder::checkCallKeepsPromises(const Event& event) {
  if (!hasNewPromises_) return;
  const Promises& callee = event.promises;
  const bool exceedsMemory = (callee.memory.other & ~promises_.memory.other) != 0 ||
                             (callee.otherThanErrno() & ~promises_.otherThanErrno()) != 0 ||
                             (callee.memory.inaccessible & ~promises_.memory.inaccessible) != 0;
  unconfirmedIf(terms_.truth(exceedsMemory));
  for (const std::string& word : promises_.others) {
    if (word.starts_with("nofree")) unconfirmedIf(terms_.truth(callee.mayFree()));
    if (isOneOf(word, "nosync nocallback")) unconfirmedIf(terms_.truth(!callee.others.contains(word)));
    if (word == "norecurse")
      unconfirmedIf(terms_.truth(!callee.others.contains("nocallback") && !callee.others.contains(word)));
  }
  for (size_t index = 0; index < event.arguments.size(); ++index) {
    const Scalar argument = values_.use(event.arguments[index]);
    if (argument.object->isZero()) continue;
    if (callee.accessThrough(index) != 0) unconfirmedIf(isForbidden(argument, callee.accessThrough(index)));
    if (callee.keepsNoCopyOf(index)) continue;
    unconfirmedIf(isUncapturable(argument));
    if (callee.mayWrite()) checkCopyOf(argument);
  }
}

void Encoder::checkBuiltinKeepsPromises(const Call& call, const Row& result) {
  if (side_ == Side::Original) return;
  const Promises promises = Promises::of(call.instruction, call.callee);
  unconfirmedIf(terms_.truth(overstatesBuiltin(promises, call.instruction)));
  for (size_t index = 0; index < call.arguments.size(); ++index)
    if (promises.returns(index)) checkReturned(call.arguments[index], result);
}

void Encoder::checkReturned(const Row& argument, const Row& result) {
  for (size_t index = 0; index < argument.size() && argument.size() == result.size(); ++index) {
    const Scalar given = values_.settle(argument[index]);
    const Scalar returned = values_.settle(result[index]);
    const Term isSame = equal(returned.bits, given.bits) && equal(returned.object, given.object);
    unconfirmedIf(!given.isPoison && (returned.isPoison || !isSame));
  }
}

void Encoder::checkExit(const Exit& returning, const std::vector<Row>& arguments) {
  if (returning.reach->isFalse()) return;
  if (promises_.noReturn) undefinedIf(terms_.truth(true));
  for (const Scalar& scalar : returning.value) undefinedIf(isUncapturable(values_.use(scalar)));
  for (const Argument* parameter : function_.arguments())
    if (parameter->attributes().has(Attr::Returned))
      checkReturned(arguments[parameter->index()], returning.value);
}

} // namespace miniopt::prove
