#include "transforms/ipo/inline_promises.h"

#include "ir/effects.h"

namespace miniopt {
namespace {

// Instructions between the one that makes a value and the one that promises something of it.
constexpr unsigned LongestGap = 8;
// Not `dereferenceable`: of a parameter it holds during the call, but of a result LLVM takes it to last.
constexpr Attr LastingPromises[] = {Attr::NonNull, Attr::Range, Attr::Align};
constexpr MetadataNode EmptyTuple;

/// The load or call that makes the value, if `user` is sure to follow it.
Instruction* findSourceJustBefore(Value* value, const Instruction* user) {
  Instruction* earlier = user->previous();
  for (unsigned step = 0; earlier && step < LongestGap; ++step, earlier = earlier->previous()) {
    if (earlier == value) return earlier->isAnyOf(Opcode::Load, Opcode::Call) ? earlier : nullptr;
    if (!alwaysContinues(earlier)) break;
  }
  return nullptr;
}

void promiseOfResult(Instruction* source, const Attribute& promise) {
  if (source->is(Opcode::Load)) {
    if (promise.kind == Attr::NonNull && !source->attachment("nonnull"))
      source->setAttachment("nonnull", &EmptyTuple);
    return;
  }
  Signature signature = source->signature();
  if (signature.result.has(promise.kind)) return;
  signature.result = signature.result.with(source->context(), promise);
  source->setSignature(signature.intern());
}

void handOn(Value* value, const Instruction* user, AttributeSet atCall, AttributeSet atCallee) {
  if (!atCall.has(Attr::NoUndef) && !atCallee.has(Attr::NoUndef)) return;
  // Its `align` describes the copy.
  if (atCallee.has(Attr::ByVal)) return;
  Instruction* source = findSourceJustBefore(value, user);
  if (!source || source->callsIntrinsic()) return;
  for (const Attr kind : LastingPromises)
    if (const Attribute* promise = atCall.has(kind) ? atCall.find(kind) : atCallee.find(kind))
      promiseOfResult(source, *promise);
}

} // namespace

void keepPromisesOfArguments(const Instruction* call) {
  for (const Argument* parameter : call->directCallee()->arguments()) {
    const unsigned index = parameter->index();
    handOn(call->argument(index), call, call->signature().parameters[index], parameter->attributes());
  }
}

void keepPromisesOfResult(const Instruction* call, const Instruction* ret) {
  handOn(ret->operand(0), ret, call->signature().result, call->directCallee()->signature().result);
}

} // namespace miniopt
