#include "prove/symbolic/promises.h"

#include "printer/printer.h"
#include "prove/float_modes.h"
#include "support/text.h"

#include <bit>
#include <fmt/format.h>

namespace miniopt::prove {
namespace {

/// Breaking one of these is undefined behaviour, which the encoding does not look for.
constexpr Attr ComparedOnFunction[] = {Attr::NoFree,
                                       Attr::NoSync,
                                       Attr::NoRecurse,
                                       Attr::NoCallback,
                                       Attr::AllocKind,
                                       Attr::AllocSize,
                                       Attr::NoCreateUndefOrPoison,
                                       Attr::VScaleRange};
constexpr Attr ComparedOnValue[] = {Attr::NoAlias,     Attr::NoFree,       Attr::Returned,
                                    Attr::Writable,    Attr::DeadOnReturn, Attr::DeadOnUnwind,
                                    Attr::Initializes, Attr::AllocAlign};

constexpr std::string_view ModelledAttributes =
    "align argmemonly captures dereferenceable dereferenceable_or_null inaccessiblememonly "
    "inaccessiblemem_or_argmemonly memory mustprogress nocapture nofpclass nonnull noreturn noundef nounwind "
    "null_pointer_is_valid range readnone readonly speculatable willreturn writeonly";
/// These only guide an optimizer, or choose between ways to emit the same behaviour.
constexpr std::string_view HarmlessAttributes =
    "alwaysinline cold hot immarg inlinehint minsize noduplicate noinline nomerge nonlazybind noprofile "
    "optdebug "
    "optforfuzzing optnone optsize skipprofile ssp sspreq sspstrong uwtable";
constexpr std::string_view HarmlessKeys =
    "frame-pointer min-legal-vector-width no-jump-tables stack-protector-buffer-size tune-cpu";

bool isAccountedFor(const Attribute& attribute) {
  if (attribute.kind == Attr::String) return isOneOf(attribute.key, HarmlessKeys);
  const AttributeInfo& row = info(attribute.kind);
  const bool isCompared = std::ranges::count(ComparedOnFunction, attribute.kind) != 0 ||
                          std::ranges::count(ComparedOnValue, attribute.kind) != 0;
  return isCompared || (row.usage & AttributeInfo::ForAbi) != 0 || isOneOf(row.name, ModelledAttributes) ||
         isOneOf(row.name, HarmlessAttributes);
}

bool saysNoCapture(AttributeSet attributes) {
  const Attribute* captures = attributes.find(Attr::Captures);
  return attributes.has(Attr::NoCapture) || (captures && captures->text == "none");
}

Effects accessAllowedBy(AttributeSet attributes) {
  Effects access = effect::ReadWrite;
  if (attributes.has(Attr::ReadOnly) || attributes.has(Attr::ReadNone)) access &= ~effect::Writes;
  if (attributes.has(Attr::WriteOnly) || attributes.has(Attr::ReadNone)) access &= ~effect::Reads;
  return access;
}

void addWords(std::set<std::string>& words, AttributeSet attributes, std::span<const Attr> kinds,
              std::string_view place) {
  for (const Attr kind : kinds)
    if (const Attribute* attribute = attributes.find(kind))
      words.insert(fmt::format("{}{}{}", info(kind).name, attribute->text, place));
}

/// One word for each flag, so that any may be dropped.
void addFastMath(std::set<std::string>& words, Flags flags) {
  for (; flags != 0; flags &= flags - 1) words.insert(fmt::format("fast-math {}", std::countr_zero(flags)));
}

bool isWithin(Effects effects, Effects allowed) { return (effects & ~allowed) == 0; }

void describeValue(std::string& text, AttributeSet own, AttributeSet declared) {
  for (const AttributeInfo& row : attributeTable()) {
    if ((row.usage & AttributeInfo::ForAbi) == 0) continue;
    const Attribute* attribute = own.has(row.kind) ? own.find(row.kind) : declared.find(row.kind);
    if (attribute)
      text += fmt::format(" {} {}", row.name, attribute->type ? attribute->type->allocSize() : 0);
  }
  const AttributeSet ofCopy = own.has(Attr::ByVal) ? own : declared;
  if (ofCopy.has(Attr::ByVal) && ofCopy.has(Attr::Align))
    text += fmt::format(" align {}", ofCopy.find(Attr::Align)->number);
  text += ',';
}

// The types of C's alias analysis form a tree of about this depth. A cycle must not be followed for ever.
constexpr unsigned DeepestTypeTag = 6;

void describeNode(std::string& text, const MetadataNode* node, unsigned depth) {
  text += '{';
  for (const MetadataField& field : node->fields) {
    if (field.node() && depth < DeepestTypeTag) describeNode(text, field.node(), depth + 1);
    if (field.constant()) text += dumpOperand(field.constant());
    if (!field.node() && !field.constant()) text += field.text();
    text += ',';
  }
  text += '}';
}

/// What `memory(...)` allows for the locations that it does not name.
Effects defaultAccessOf(AttributeSet ofFunction) {
  const Attribute* attribute = ofFunction.find(Attr::Memory);
  if (!attribute) return effect::ReadWrite;
  MemoryEffects unnamed;
  for (const std::string_view entry : split(attribute->text, ','))
    if (!contains(entry, ":")) unnamed.parse(entry);
  return unnamed.other;
}

} // namespace

void Promises::add(const Signature& signature) {
  const AttributeSet attributes = signature.function;
  memory.intersect(attributes.memory());
  besideErrno &= defaultAccessOf(attributes);
  willReturn |= attributes.has(Attr::WillReturn);
  noUnwind |= attributes.has(Attr::NoUnwind);
  noReturn |= attributes.has(Attr::NoReturn);
  isSpeculatable |= attributes.has(Attr::Speculatable);
  addWords(others, attributes, ComparedOnFunction, "");
  addFastMath(others, fastMathFlagsIn(attributes));
  addWords(others, signature.result, ComparedOnValue, " result");

  parameters.resize(std::max(parameters.size(), signature.parameters.size()));
  for (size_t index = 0; index < signature.parameters.size(); ++index) {
    const AttributeSet ofParameter = signature.parameters[index];
    const std::string place = fmt::format(" {}", index);
    parameters[index].access &= accessAllowedBy(ofParameter);
    parameters[index].keepsNoCopy |= saysNoCapture(ofParameter);
    addWords(others, ofParameter, ComparedOnValue, place);
    if (!saysNoCapture(ofParameter)) addWords(others, ofParameter, std::array{Attr::Captures}, place);
  }
}

Promises Promises::of(const Function& function) {
  Promises promises;
  promises.add(function.signature());
  return promises;
}

Promises Promises::of(const Instruction* call, const Function* callee) {
  Promises promises;
  promises.add(call->signature());
  if (callee) promises.add(callee->signature());
  addFastMath(promises.others, call->flags() & flag::FastMath);
  if (const std::string tag = typeTagOf(call); !tag.empty()) promises.others.insert(tag);
  const bool isBcmp = callee && callee == call->directCallee() && callee->name() == "bcmp" &&
                      !callee->hasBody() && isLibraryCall(call);
  if (const Builtin builtin = isBcmp ? Builtin::MemCmp : builtinOf(call); builtin != Builtin::None) {
    promises.memory.intersect(info(builtin).memory);
    promises.willReturn = true;
    promises.noUnwind = true;
  }
  // LLVM gives an intrinsic its attributes whether or not they are written.
  if (callee && isOneOf(callee->name(), "llvm.trap llvm.ubsantrap llvm.sideeffect")) {
    promises.memory.intersect({.inaccessible = effect::ReadWrite});
    promises.noUnwind = true;
    promises.others.insert("nofree");
    (callee->name().ends_with("trap") ? promises.noReturn : promises.willReturn) = true;
  }
  return promises;
}

Effects Promises::accessThrough(size_t index) const {
  return index < parameters.size() ? memory.arguments & parameters[index].access : memory.arguments;
}

bool Promises::returns(size_t index) const { return others.contains(fmt::format("returned {}", index)); }

bool Promises::implies(const Promises& other) const {
  if (!isWithin(memory.inaccessible, other.memory.inaccessible) ||
      !isWithin(memory.other, other.memory.other))
    return false;
  if (!isWithin(memory.arguments, other.memory.arguments)) return false;
  if (!isWithin(otherThanErrno(), other.otherThanErrno())) return false;
  for (const auto promise :
       {&Promises::willReturn, &Promises::noUnwind, &Promises::noReturn, &Promises::isSpeculatable})
    if (other.*promise && !(this->*promise)) return false;
  for (size_t index = 0; index < other.parameters.size(); ++index) {
    if (!isWithin(accessThrough(index), other.parameters[index].access)) return false;
    if (other.keepsNoCopyOf(index) && !keepsNoCopyOf(index)) return false;
  }
  return std::ranges::includes(others, other.others);
}

void Promises::weakenTo(const Promises& other) {
  besideErrno = otherThanErrno() | other.otherThanErrno();
  memory.arguments |= other.memory.arguments;
  memory.inaccessible |= other.memory.inaccessible;
  memory.other |= other.memory.other;
  for (const auto promise :
       {&Promises::willReturn, &Promises::noUnwind, &Promises::noReturn, &Promises::isSpeculatable})
    this->*promise &= other.*promise;
  parameters.resize(std::min(parameters.size(), other.parameters.size()));
  for (size_t index = 0; index < parameters.size(); ++index) {
    parameters[index].access |= other.parameters[index].access;
    parameters[index].keepsNoCopy &= other.parameters[index].keepsNoCopy;
  }
  std::erase_if(others, [&](const std::string& word) { return !other.others.contains(word); });
}

bool overstatesBuiltin(const Promises& promises, const Instruction* call) {
  const auto says = [&](std::string_view start) {
    return std::ranges::any_of(promises.others,
                               [&](const std::string& word) { return word.starts_with(start); });
  };
  if (says("initializes") || says("dead_on_")) return true;
  const bool keepsBooks = promises.memory.inaccessible == effect::ReadWrite;
  const bool mayFreeArgument = promises.mayFree() && !says("nofree 0") && mayWrite(promises.accessThrough(0));
  switch (builtinOf(call)) {
  case Builtin::Malloc:
  case Builtin::Calloc: return !keepsBooks;
  case Builtin::Realloc: return !keepsBooks || !mayFreeArgument;
  case Builtin::Free: return !mayFreeArgument;
  case Builtin::MemCmp: return !mayRead(promises.accessThrough(0)) || !mayRead(promises.accessThrough(1));
  case Builtin::StrLen: return !mayRead(promises.accessThrough(0));
  case Builtin::MemMove:
  case Builtin::MemMoveIntrinsic:
    if (says("noalias")) return true;
    break;
  default: break;
  }
  // Any other that gives a pointer makes it from its first argument.
  return call->type()->isPointer() && (promises.keepsNoCopyOf(0) || says("noalias result"));
}

std::string typeTagOf(const Instruction* instruction) {
  std::string text;
  for (const std::string_view name : {"tbaa", "tbaa.struct"})
    if (const MetadataNode* node = instruction->attachment(name)) describeNode(text, node, 0);
  return text;
}

std::string describeUnmodelledAttributes(const Signature& signature) {
  std::set<std::string> words;
  const auto add = [&](AttributeSet attributes, std::string_view place) {
    for (const Attribute& attribute : attributes.items())
      if (!isAccountedFor(attribute))
        words.insert(fmt::format(" {}{}({} {} {}){}", info(attribute.kind).name, attribute.key,
                                 attribute.text, attribute.number,
                                 attribute.type ? toText(attribute.type) : "", place));
  };
  add(signature.function, "");
  add(signature.result, "result");
  for (size_t index = 0; index < signature.parameters.size(); ++index)
    add(signature.parameters[index], std::to_string(index));
  std::string text;
  for (const std::string& word : words) text += word;
  return text;
}

bool hasNoAliasParameter(const Function& function) {
  return std::ranges::any_of(function.arguments(), [](const Argument* parameter) {
    return parameter->attributes().has(Attr::NoAlias);
  });
}

std::string describeConvention(const Signature& signature, const Function* callee) {
  std::string text = fmt::format("{} {}", signature.callingConvention, toText(signature.type->bare()));
  describeValue(text, signature.result, callee ? callee->signature().result : AttributeSet());
  for (size_t index = 0; index < signature.parameters.size(); ++index) {
    const bool isDeclared = callee && index < callee->signature().parameters.size();
    describeValue(text, signature.parameters[index],
                  isDeclared ? callee->signature().parameters[index] : AttributeSet());
  }
  return text;
}

} // namespace miniopt::prove
