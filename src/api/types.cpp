// The calls that make types.
#include "api/call.h"
#include "ir/limits.h"
#include "ir/names.h"
#include "support/small_vector.h"
#include "support/text.h"

using namespace miniopt;
using namespace miniopt::api;

namespace {

Type* typeNamed(Context& context, std::string_view word) {
  if (word == "ptr")
    return context.dialect.typedPointers ? context.typedPointer(context.intType(8)) : context.pointerType();
  for (unsigned kind = 0; kind < KeywordTypeCount; ++kind)
    if (typeKeyword(static_cast<TypeKind>(kind)) == word)
      return context.keywordType(static_cast<TypeKind>(kind));
  unsigned width = 0;
  const bool isInteger = word.starts_with('i') && readDigits(word.substr(1), width).reachesEnd;
  if (word.find_first_of("*[{<(%") != std::string_view::npos)
    throw misuse("'{}' is not one word; a pointer, array, struct or function type is made from its parts",
                 word);
  if (!isInteger) throw misuse("there is no type '{}'; write for example 'i32', 'float' or 'void'", word);
  if (width == 0 || width > WidestInteger)
    throw misuse("an integer type has from 1 to {} bits", WidestInteger);
  return context.intType(width);
}

/// A struct may yet be given fields, and what held it would then have the wrong size.
Type* memberType(const View& view, miniopt_type handle) {
  Type* type = view.dataType(handle);
  if (!type->isSized()) throw misuse("a member needs a type with a size, and '{}' has none", spell(type));
  return type;
}

Type* findOrDeclareStruct(View& view, std::string_view name) {
  if (name.empty()) throw misuse("the name of a struct cannot be empty");
  const std::string spelled = spellName('%', name);
  std::vector<Type*>& structs = view.module.namedStructs;
  if (const auto found = std::ranges::find(structs, spelled, &Type::name); found != structs.end())
    return *found;
  view.willEditModule("declare a struct");
  return structs.emplace_back(view.context.createNamedStruct(spelled));
}

} // namespace

miniopt_type miniopt_simple_type(miniopt_session* session, const char* word) {
  return answerWithHandle(
      session, [&](View& view) { return typeNamed(view.context, textArgument(word, "the type")); });
}

miniopt_type miniopt_pointer_type(miniopt_session* session, miniopt_type pointee) {
  return answerWithHandle(session, [&](View& view) {
    Type* type = view.type(pointee);
    if (!type->isData()) throw misuse("there is no pointer to '{}'; use the type 'ptr'", spell(type));
    return view.context.typedPointer(type);
  });
}

miniopt_type miniopt_array_type(miniopt_session* session, miniopt_type element, uint64_t length) {
  return answerWithHandle(session, [&](View& view) {
    if (length > INT64_MAX) throw misuse("an array cannot have {} elements", static_cast<int64_t>(length));
    return view.context.arrayType(memberType(view, element), length);
  });
}

miniopt_type miniopt_vector_type(miniopt_session* session, miniopt_type element, uint64_t length) {
  return answerWithHandle(session, [&](View& view) {
    Type* lane = view.type(element);
    const bool isScalar = lane->isInteger() || lane->isFloat() || lane->isPointer();
    if (!isScalar || length == 0 || length > MostLanes)
      throw misuse("a vector holds from 1 to {} integers, floats or pointers", MostLanes);
    return view.context.vectorType(lane, length);
  });
}

miniopt_type miniopt_function_type(miniopt_session* session, miniopt_type result,
                                   const miniopt_type* parameters, size_t count, bool variadic) {
  return answerWithHandle(session, [&](View& view) {
    Type* returned = view.type(result)->isVoid() ? view.type(result) : view.dataType(result);
    SmallVector<Type*> types;
    for (const miniopt_type parameter : arrayArgument(parameters, count))
      types.push_back(view.dataType(parameter));
    return view.context.functionType(returned, types, variadic);
  });
}

miniopt_type miniopt_struct_type(miniopt_session* session, const char* name, const miniopt_type* fields,
                                 size_t count, bool packed) {
  return answerWithHandle(session, [&](View& view) {
    SmallVector<Type*> types;
    for (const miniopt_type field : arrayArgument(fields, count)) types.push_back(memberType(view, field));
    if (!name) return view.context.structType(types, packed);

    view.willEditModule("define a struct");
    Type* named = findOrDeclareStruct(view, name);
    if (!named->isOpaque()) throw misuse("'{}' has its fields already", named->name());
    view.context.setStructBody(named, types, packed);
    return named;
  });
}

miniopt_type miniopt_named_type(miniopt_session* session, const char* name) {
  return answerWithHandle(
      session, [&](View& view) { return findOrDeclareStruct(view, textArgument(name, "the name")); });
}
