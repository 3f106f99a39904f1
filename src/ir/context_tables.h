// The storage behind Context. Only the files of this folder include this.
#pragma once

#include "support/intern_table.h"

#include <atomic>
#include <vector>

namespace miniopt {

class Constant;
class ConstantNumber;
class Type;
struct AttributeStorage;
struct Signature;

struct ContextTables {
  InternTable<Type> types;
  InternTable<ConstantNumber> numbers;
  InternTable<Constant> constants;
  InternTable<AttributeStorage> attributeSets;
  InternTable<Signature> signatures;
  InternTable<std::string_view> texts;
  std::atomic<bool> hasDividingConstant = false;
  std::atomic<bool> hasTypeTags = false;

  // Used only before the layout is set, when there is one thread.
  std::vector<Type*> typesAwaitingLayout;
  Arena namedStructs;
};

} // namespace miniopt
