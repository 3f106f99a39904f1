// Flags, linkages, attributes and alignments, which go by the words that the IR has for them.
#include "api/keywords.h"

#include "api/call.h"
#include "api/placing.h"
#include "api/questions.h"

using namespace miniopt;
using namespace miniopt::api;

namespace {

// LLVM's own limit.
constexpr uint64_t LargestAlignment = uint64_t{1} << 29;

Flags flagNamed(std::string_view word) {
  if (word == "tail") return flag::Tail;
  if (word == "musttail") return flag::MustTail;
  if (word == "notail") return flag::NoTail;
  return findFlag(word);
}

std::optional<Linkage> linkageNamed(std::string_view word) {
  const auto* found = std::ranges::find(LinkageNames, word);
  if (found == std::end(LinkageNames)) return std::nullopt;
  return static_cast<Linkage>(found - std::begin(LinkageNames));
}

void requireKeyword(std::string_view word) {
  const bool isAttribute = !word.empty() && findAttribute(word);
  if (flagNamed(word) == 0 && !linkageNamed(word) && word != "constant" && !isAttribute)
    throw misuse("'{}' is no flag, linkage or attribute", word);
}

bool hasKeyword(const Value* value, std::string_view word) {
  const AttributeInfo* attribute = findAttribute(word);
  if (const auto* instruction = value->as<Instruction>()) {
    const Flags flags = flagNamed(word);
    if (flags != 0) return (instruction->flags() & flags) == flags;
    return attribute && instruction->isCall() && instruction->callHas(attribute->kind);
  }
  if (const auto* argument = value->as<Argument>())
    return attribute && argument->attributes().has(attribute->kind);
  if (const auto* function = value->as<Function>(); function && attribute)
    return function->has(attribute->kind);
  if (const auto* variable = value->as<Variable>(); variable && word == "constant")
    return variable->isConstant;
  if (const CompoundKey* expression = keyOf(value, ValueKind::Expression))
    return (expression->flags & flagNamed(word)) != 0;
  return value->is<Global>() && value->as<Global>()->linkage == linkageNamed(word);
}

struct KeywordChange {
  std::string_view word;
  bool isAdded;

  Misuse refusal(const Value* value) const {
    return misuse("'{}' cannot be {} {}", word, isAdded ? "given to" : "taken from", describe(value));
  }

  AttributeSet applyTo(AttributeSet attributes, const Value* value, AttributeInfo::Usage place) const {
    const AttributeInfo* row = findAttribute(word);
    if (!row || (row->usage & place) == 0) throw refusal(value);
    if (!isAdded) return attributes.without(value->context(), {row->kind});
    if (row->argument != AttributeInfo::Argument::None)
      throw misuse("'{}' needs an argument, so it cannot be added", word);
    requireVersion(value->context(), row->sinceVersion, word);
    return attributes.with(value->context(), {.kind = row->kind});
  }
};

void changeInstruction(View& view, Instruction* instruction, KeywordChange change) {
  view.willEditBody();
  const Flags flags = flagNamed(change.word);
  if (flags == 0 && instruction->isCall()) {
    Signature signature = instruction->signature();
    signature.function = change.applyTo(signature.function, instruction, AttributeInfo::OnFunction);
    return instruction->setSignature(signature.intern());
  }
  if (!change.isAdded) {
    if (flags == 0 || (flags & ~flag::Optional) != 0) throw change.refusal(instruction);
    return instruction->dropPromises(flags);
  }
  const Flags added = flagToAdd(view.context, instruction->opcode(), change.word) & ~instruction->flags();
  instruction->addFlags(added);
  checkOrUndo(instruction, [&] { instruction->dropPromises(added); });
}

void changeArgument(View& view, const Argument* argument, KeywordChange change) {
  view.willEditModule("change a function's attributes");
  Signature signature = argument->function()->signature();
  std::vector<AttributeSet> parameters(signature.parameters.begin(), signature.parameters.end());
  AttributeSet& attributes = parameters[argument->index()];
  attributes = change.applyTo(attributes, argument, AttributeInfo::OnParameter);
  checkValueAttributes(attributes, argument->type(), NoOffset);
  signature.parameters = parameters;
  argument->function()->setSignature(signature.intern());
}

void changeGlobal(View& view, Global* global, KeywordChange change) {
  view.willEditModule("change a global");
  if (const std::optional<Linkage> linkage = linkageNamed(change.word)) {
    if (change.isAdded)
      global->linkage = *linkage;
    else if (global->linkage == *linkage)
      global->linkage = Linkage::External;
    if (global->isLocal()) global->visibility = global->dllStorage = {};
  } else if (auto* variable = global->as<Variable>(); variable && change.word == "constant") {
    variable->isConstant = change.isAdded;
  } else if (auto* function = global->as<Function>()) {
    function->setAttributes(change.applyTo(function->attributes(), function, AttributeInfo::OnFunction));
  } else {
    throw change.refusal(global);
  }
}

} // namespace

Flags api::flagToAdd(const Context& context, Opcode opcode, std::string_view word) {
  const Flags ownPlace = opcode == Opcode::Call ? Flags{flag::Tail} : 0;
  const Flags allowed = (info(opcode).allowedFlags & (flag::Optional | flag::Volatile)) | ownPlace;
  const Flags flags = flagNamed(word);
  if (flags == 0 || (flags & ~allowed) != 0)
    throw misuse("'{}' cannot be given to '{}'", word, info(opcode).name);
  requireVersion(context, versionNeededFor(opcode, flags), fmt::format("{} {}", info(opcode).name, word));
  return flags;
}

bool miniopt_has(miniopt_session* session, miniopt_value value, const char* keyword) {
  return answer(session, [&] {
    requireKeyword(textArgument(keyword, "the keyword"));
    return hasKeyword(session->view().value(value), keyword);
  });
}

bool miniopt_set(miniopt_session* session, miniopt_value value, const char* keyword, bool present) {
  return attempt(session, [&] {
    View& view = session->view();
    const KeywordChange change{textArgument(keyword, "the keyword"), present};
    requireKeyword(change.word);
    Value* subject = view.value(value);
    if (auto* instruction = subject->as<Instruction>()) return changeInstruction(view, instruction, change);
    if (const auto* argument = subject->as<Argument>()) return changeArgument(view, argument, change);
    if (auto* global = subject->as<Global>()) return changeGlobal(view, global, change);
    throw change.refusal(subject);
  });
}

bool miniopt_set_alignment(miniopt_session* session, miniopt_value value, uint64_t bytes) {
  return attempt(session, [&] {
    View& view = session->view();
    if (!std::has_single_bit(bytes) || bytes > LargestAlignment)
      throw misuse("an alignment is a power of two up to {}, not {}", LargestAlignment, bytes);
    if (auto* global = view.value(value)->as<Global>(); global && !global->is<Alias>()) {
      view.willEditModule("change a global");
      global->alignment = bytes;
      return;
    }
    Instruction* instruction = withAlignment(view, value);
    view.willEditBody();
    instruction->setAlignment(bytes);
  });
}
