// Local names and numbers: uses before definitions, and the mistakes that numbering invites.
#include "ir/names.h"
#include "parser/body_reader.h"

namespace miniopt {

Value* BodyReader::useLocal(const Name& name, Type* type) {
  Local& local = locals_[name];
  if (local.state >= Local::State::Defined) {
    if (local.state == Local::State::Broken) throw alreadyReported();
    if (local.value->spelledType() != type) checkLocalUse(name, local, type);
    return local.value;
  }
  earlyUses_.push_back({name, type});
  if (local.state == Local::State::Used && local.value->type() == type->bare()) return local.value;
  // Uses that disagree with each other are judged once the definition is known.
  LocalValue* stand =
      type->is(TypeKind::Label) ? function_->createBlock() : function_->createPlaceholder(type);
  if (local.state == Local::State::Unseen) local = {stand, Local::State::Used};
  return stand;
}

void BodyReader::noteImplicitNumber(Diagnostic& error, const Name& name, const LocalValue* owner) const {
  const std::string number = name.spell('%');
  const auto* block = owner->as<Block>();
  if (block && block->isEntry()) {
    error.note(owner->offset(), "the entry block has no label, so it takes '{}'", number);
    error.hint("give the entry block a label, such as 'entry:', or start numbering at %{}", name.number + 1);
  } else if (block) {
    const Instruction* before = block->previous()->terminator();
    error.note(before ? before->offset() : owner->offset(),
               "this ends its block, so a hidden block starts after it and takes '{}'", number);
    error.hint("emit nothing after 'ret' or 'br' until the next label");
  } else if (owner->is<Argument>()) {
    error.note(owner->offset(), "this parameter has no name, so it takes '{}'", number);
    error.hint("unnamed parameters are numbered first, from %0");
  } else {
    error.note(owner->offset(), "this result has no name, so it takes '{}'", number);
    error.hint(
        "every result takes a number even if it is not used; write '{} =' there, and number on from %{}",
        number, name.number + 1);
  }
}

void BodyReader::checkLocalUse(const Name& name, const Local& local, const Type* type) {
  const bool isBlock = local.value->is<Block>();
  if (isBlock == type->is(TypeKind::Label)) return checkUse(name, local.value, type, local.value->offset());
  Diagnostic error = errorAt(name.offset, "'{}' is a {}, but is used as a {}", name.spell('%'),
                             isBlock ? "block" : "value", isBlock ? "value" : "label");
  if (local.state == Local::State::Implicit)
    noteImplicitNumber(error, name, local.value);
  else
    error.note(local.value->offset(), "it is defined here");
  throw Diagnostic(error);
}

Diagnostic BodyReader::explainClash(const Name& name, const Local& earlier) const {
  if (earlier.state == Local::State::Implicit) {
    Diagnostic error = errorAt(name.offset, "the number '{}' is already taken", name.spell('%'));
    noteImplicitNumber(error, name, earlier.value);
    return error;
  }
  if (earlier.value->is<Block>() || earlier.value->is<Argument>())
    return errorAt(name.offset, "'{}' is defined twice", name.spell('%'))
        .note(earlier.value->offset(), "the first definition is here")
        .hint("parameters, labels and values share one set of names in a function");
  return errorAt(name.offset, "'{}' is assigned twice", name.spell('%'))
      .note(earlier.value->offset(), "the first assignment is here")
      .hint("a value is assigned only once; for a variable that changes, use an 'alloca' with 'load' and "
            "'store', or a 'phi'");
}

void BodyReader::checkNumber(const Name& name) {
  if (name.number < nextNumber_ && !hasErrors_)
    tolerate(
        errorAt(name.offset, "'%{}' is out of order: the next number is %{}", name.number, nextNumber_)
            .hint("LLVM needs numbers to rise through the text; names such as %t{} can come in any order",
                  name.number));
  else if (name.number > nextNumber_ && isStrict())
    forgive(errorAt(name.offset, "expected this to be numbered '%{}'", nextNumber_),
            static_cast<unsigned>(Feature::NumberingGaps));
  nextNumber_ = std::max(nextNumber_, name.number + 1);
}

void BodyReader::define(LocalValue* value, std::optional<Name> written) {
  // After a skipped line, a number that is not written would be a guess.
  if (!written && hasErrors_) return;
  const Name name = written.value_or(Name{{}, nextNumber_, value->offset()});
  Local& local = locals_[name];
  if (local.state == Local::State::Defined || local.state == Local::State::Implicit) {
    report(explainClash(name, local));
    hasErrors_ = true;
    // The author meant the number for this value, and later lines will use it so.
    local = {value, local.state == Local::State::Implicit ? Local::State::Defined : Local::State::Broken};
    return;
  }
  if (local.state == Local::State::Used && local.value != value && local.value->type() == value->type())
    function_->replaceAllUses(local.value, value);
  local = {value, written ? Local::State::Defined : Local::State::Implicit};

  if (!name.isNumber()) return function_->setName(value, name.text, Function::NameOrigin::Input);
  value->setNumber(name.number);
  if (name.number == nextNumber_)
    ++nextNumber_;
  else
    checkNumber(name);
}

void BodyReader::refuseUndefined(const Name& name, const Type* type) {
  if (hasErrors_ && (name.isNumber() || excused_.contains(name.spell('%')))) return;
  const bool isLabel = type->is(TypeKind::Label);
  Diagnostic error = errorAt(name.offset, "{}'{}' is not defined in '{}'", isLabel ? "the label " : "",
                             name.spell('%'), nameOf(function_));
  if (!name.isNumber() && findGlobal(name)) throw error.suggest("", name.spell('@'));
  if (!name.isNumber()) findings_.undefinedLocals.push_back({name, isLabel});
  throw error.suggest("%", locals_.nearestTo(name, [&](const Local& other) {
    return other.state == Local::State::Defined && other.value->is<Block>() == isLabel;
  }));
}

void BodyReader::checkEarlyUses() {
  size_t errors = 0;
  for (const auto& [name, type] : earlyUses_) {
    const Local local = locals_.find(name);
    if (local.state == Local::State::Broken ||
        (local.state != Local::State::Used && local.value->spelledType() == type))
      continue;
    try {
      if (local.state != Local::State::Used) {
        checkLocalUse(name, local, type);
        continue;
      }
      refuseUndefined(name, type);
    } catch (const Diagnostic& error) {
      report(error);
      locals_[name].state = Local::State::Broken;
      if (++errors > Diagnostics::MaxShown) return;
    }
  }
}

} // namespace miniopt
