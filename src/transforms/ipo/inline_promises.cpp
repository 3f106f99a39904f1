// A promise of an argument or a result would vanish with the call. It is kept in two ways:
// 1. The load or call that makes the value just before takes it over.
// 2. If it decides a test that the caller makes of the value, it becomes an `llvm.assume`.
//
// Both need `noundef`: without it, a broken promise spoils only what that one use of the value sees.
#include "transforms/ipo/inline_promises.h"

#include "analysis/promised_range.h"
#include "analysis/value_ranges.h"
#include "ir/effects.h"

namespace miniopt {
namespace {

// Instructions between the one that makes a value and the one that promises something of it.
constexpr unsigned LongestGap = 8;
// Each call that is given a value looks through its uses anew.
constexpr unsigned MostUses = 16;
// Not `dereferenceable`: of a parameter it holds during the call, but of a result LLVM takes it to last.
constexpr Attr LastingPromises[] = {Attr::NonNull, Attr::Range, Attr::Align};
constexpr MetadataNode EmptyTuple;

/// What a call and its callee say of one argument, or of the result.
struct Promises {
  AttributeSet atCall;
  AttributeSet atCallee;
  const Value* holder; ///< The callee's parameter, or for the result the call.
  bool nullIsValid;

  /// The `align` of a `byval` parameter describes the copy.
  bool areBinding() const {
    return (atCall.has(Attr::NoUndef) || atCallee.has(Attr::NoUndef)) && !atCallee.has(Attr::ByVal);
  }
  const Attribute* find(Attr kind) const {
    return atCall.has(kind) ? atCall.find(kind) : atCallee.find(kind);
  }
  bool excludeNull() const {
    const Type* type = holder->type();
    if (!type->isPointer()) return false;
    return atCall.has(Attr::NonNull) || isPromisedNotNull(holder, nullIsValid || type->addressSpace() != 0);
  }
  std::optional<Range> range() const {
    const Type* type = holder->type();
    if (!find(Attr::Range) || !type->isInteger() || type->width() > Range::MaxWidth) return std::nullopt;
    return promisedRange(holder);
  }
};

Promises promisesOf(const Argument* parameter, const Instruction* call) {
  return {call->signature().parameters[parameter->index()], parameter->attributes(), parameter,
          mayUseNull(*call->function()) || mayUseNull(*call->directCallee())};
}

Promises promisesOfResult(const Instruction* call) {
  return {call->signature().result, call->directCallee()->signature().result, call,
          mayUseNull(*call->function()) || mayUseNull(*call->directCallee())};
}

/// The load or call that makes the value, if `user` is sure to follow it.
Instruction* findSourceJustBefore(Value* value, const Instruction* user) {
  Instruction* earlier = user->previous();
  for (unsigned step = 0; earlier && step < LongestGap; ++step, earlier = earlier->previous()) {
    if (earlier == value) return earlier->isAnyOf(Opcode::Load, Opcode::Call) ? earlier : nullptr;
    if (!alwaysContinues(earlier)) break;
  }
  return nullptr;
}

void handToLoad(Instruction* load, const Promises& promises) {
  if (promises.excludeNull() && !load->attachment("nonnull")) load->setAttachment("nonnull", &EmptyTuple);
  const std::optional<Range> range = promises.range();
  if (!range || load->attachment("range")) return;
  const Range full = Range::full(range->width);
  const bool isUnsigned = range->unsignedMin != full.unsignedMin || range->unsignedMax != full.unsignedMax;
  if (!isUnsigned && range->signedMin == full.signedMin && range->signedMax == full.signedMax) return;
  const uint64_t first = isUnsigned ? range->unsignedMin : static_cast<uint64_t>(range->signedMin);
  const uint64_t last = isUnsigned ? range->unsignedMax : static_cast<uint64_t>(range->signedMax);
  const MetadataField bounds[] = {MetadataField(makeInt(load->type(), first)),
                                  MetadataField(makeInt(load->type(), last + 1))};
  load->setAttachment("range", load->function()->module().createMetadata("", bounds, MetadataNode::Inline));
}

void handToCall(Instruction* source, const Promises& promises) {
  Signature signature = source->signature();
  const auto add = [&](const Attribute& promise) {
    if (!signature.result.has(promise.kind))
      signature.result = signature.result.with(source->context(), promise);
  };
  for (const Attr kind : LastingPromises)
    if (const Attribute* promise = promises.find(kind)) add(*promise);
  if (promises.excludeNull()) add({.kind = Attr::NonNull});
  if (signature.result != source->signature().result) source->setSignature(signature.intern());
}

/// Way 1. False if the value has no such source.
bool handToSource(Value* value, const Instruction* user, const Promises& promises) {
  Instruction* source = findSourceJustBefore(value, user);
  if (!source || source->callsIntrinsic()) return false;
  if (source->is(Opcode::Load))
    handToLoad(source, promises);
  else
    handToCall(source, promises);
  return true;
}

std::optional<bool> decide(const Instruction* compare, const Promises& promises) {
  const Value* other = compare->operand(1);
  const Predicate predicate = compare->predicate();
  if (promises.excludeNull() && isZero(other) && isAnyOf(predicate, Predicate::Eq, Predicate::Ne))
    return predicate == Predicate::Ne;
  const std::optional<Range> range = intValue(other) ? promises.range() : std::nullopt;
  return range ? decideCompare(predicate, *range, Range::only(*intValue(other))) : std::nullopt;
}

/// Way 2.
void assumeDecidedTests(LocalValue* value, Instruction* position, const Promises& promises,
                        const Vocabulary& vocabulary) {
  if (vocabulary.isRestricted()) return;
  SmallVector<std::pair<Predicate, Value*>> facts;
  unsigned seen = 0;
  for (const Use& use : value->uses()) {
    if (++seen > MostUses) break;
    const Instruction* compare = use.user();
    if (!compare->is(Opcode::ICmp) || use.operandIndex() != 0) continue;
    // That is no test, but what an earlier call has left.
    if (compare->onlyUser() && builtinOf(compare->onlyUser()) == Builtin::Assume) continue;
    if (const std::optional<bool> answer = decide(compare, promises))
      facts.emplace_back(*answer ? compare->predicate() : inverse(compare->predicate()), compare->operand(1));
  }
  IRBuilder builder(position);
  for (const auto& [predicate, constant] : facts) {
    vocabulary.createIntrinsic(builder, Builtin::Assume, builder.context().voidType(),
                               {builder.createCompare(predicate, value, constant)});
  }
}

} // namespace

void keepPromisesOfCall(Instruction* call, const Vocabulary& vocabulary) {
  for (const Argument* parameter : call->directCallee()->arguments()) {
    auto* argument = call->argument(parameter->index())->as<LocalValue>();
    const Promises promises = promisesOf(parameter, call);
    if (!argument || !promises.areBinding() || handToSource(argument, call, promises)) continue;
    assumeDecidedTests(argument, call, promises, vocabulary);
  }
  const Promises promises = promisesOfResult(call);
  if (call->is(Opcode::Call) && promises.areBinding())
    assumeDecidedTests(call, call->next(), promises, vocabulary);
}

void keepPromisesOfResult(const Instruction* call, const Instruction* ret) {
  const Promises promises = promisesOfResult(call);
  if (promises.areBinding()) handToSource(ret->operand(0), ret, promises);
}

} // namespace miniopt
