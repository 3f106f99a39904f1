// The calls that make constants.
#include "api/call.h"
#include "support/small_vector.h"

using namespace miniopt;
using namespace miniopt::api;

namespace {

Constant* integerOfType(Type* type, Int128 number) {
  if (!type->scalar()->isInteger()) throw misuse("an integer cannot have the type '{}'", spell(type));
  return makeInt(type, number);
}

/// It wraps around at 128 bits, as it will at the width of its type.
Constant* integerFromDigits(Type* type, std::string_view word) {
  const bool isNegative = word.starts_with('-');
  const std::string_view digits = word.substr(isNegative ? 1 : 0);
  if (digits.empty() || !std::ranges::all_of(digits, isDigit))
    throw misuse(
        "there is no constant '{}'; write 'zeroinitializer', 'null', 'undef', 'poison' or an integer", word);
  if (type->scalar()->isInteger() && type->scalar()->width() > Integer::MaxWidth)
    throw misuse("digits can be given for at most {} bits, and this is '{}'", Integer::MaxWidth, spell(type));
  UInt128 number = 0;
  for (const char digit : digits) number = 10 * number + (digit - '0');
  return integerOfType(type, static_cast<Int128>(isNegative ? -number : number));
}

Constant* constantNamed(Type* type, std::string_view word) {
  if (word == "null" && !type->isPointer()) throw misuse("'null' is a pointer, not '{}'", spell(type));
  if (word == "zeroinitializer" || word == "null") return makeZero(type);
  if (word == "undef") return makeUndef(type);
  if (word == "poison") return poisonFor(type);
  return integerFromDigits(type, word);
}

/// An opaque struct has no constants.
Type* constantType(const View& view, miniopt_type handle) {
  Type* type = view.dataType(handle);
  if (!type->isSized()) throw misuse("a constant needs a type with a size, and '{}' has none", spell(type));
  return type;
}

} // namespace

miniopt_value miniopt_integer(miniopt_session* session, miniopt_type type, int64_t number) {
  return answerWithHandle(session, [&](View& view) { return integerOfType(view.type(type), number); });
}

miniopt_value miniopt_float(miniopt_session* session, miniopt_type type, double number) {
  return answerWithHandle(session, [&](View& view) {
    Type* whole = view.type(type);
    if (!isAnyOf(whole->scalar()->kind(), TypeKind::Float, TypeKind::Double))
      throw misuse("a number with a fraction needs the type 'float' or 'double', not '{}'", spell(whole));
    Constant* lane = makeFloat(whole->scalar(), number);
    return whole->isVector() ? makeSplat(whole, lane) : lane;
  });
}

miniopt_value miniopt_constant(miniopt_session* session, miniopt_type type, const char* word) {
  return answerWithHandle(session, [&](View& view) {
    return constantNamed(constantType(view, type), textArgument(word, "the constant"));
  });
}

miniopt_value miniopt_bytes(miniopt_session* session, const char* bytes, size_t size) {
  return answerWithHandle(session, [&](View& view) {
    return makeBytes(view.context.arrayType(view.context.intType(8), size), bytesArgument(bytes, size));
  });
}

miniopt_value miniopt_aggregate(miniopt_session* session, miniopt_type type, const miniopt_value* members,
                                size_t count) {
  return answerWithHandle(session, [&](View& view) {
    Type* whole = constantType(view, type);
    if (!whole->isAggregate() && (!whole->isVector() || whole->isScalable()))
      throw misuse("an array, struct or vector type is needed, and '{}' is not one", spell(whole));
    if (count != whole->memberCount())
      throw misuse("'{}' has {}, not {}", spell(whole), countOf(whole->memberCount(), "member"), count);
    SmallVector<Constant*> parts;
    for (const miniopt_value member : arrayArgument(members, count)) {
      Constant* part = view.constant(member);
      requireType(part, whole->spelledMember(parts.size()), "this member");
      parts.push_back(part);
    }
    return makeAggregate(whole, parts);
  });
}
