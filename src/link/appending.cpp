// The arrays with `appending` linkage, such as @llvm.used and @llvm.global_ctors.
#include "ir/names.h"
#include "link/steps.h"

namespace miniopt {
namespace {

// A `zeroinitializer` can have any length, and joining spells out each element.
constexpr uint64_t MostElements = 1U << 22;

/// In `{ priority, function, key }`.
constexpr unsigned KeyField = 2;

/// The global that a constructor or destructor belongs to. Null if it always runs.
const Global* keyOfEntry(const Constant* entry) {
  const Constant* key = entry->type()->isStruct() ? entry->member(KeyField) : nullptr;
  while (key && key->kind() == ValueKind::Expression) key = key->parts()[0];
  return key ? key->as<Global>() : nullptr;
}

/// A constructor with a key runs only if its own file's definition of the key was taken. Otherwise another
/// file initializes that variable.
void dropEntriesOfOtherFiles(const Input& input, std::vector<Constant*>& entries) {
  HashSet<const Global*> taken;
  for (const Member& member : input.members)
    if (member.isDefined && member.wasEverChosen && !member.lostComdat) taken.insert(member.chosen->made);
  std::erase_if(entries, [&](const Constant* entry) {
    const Global* key = keyOfEntry(entry);
    return key && !taken.contains(key);
  });
}

/// Throws a Diagnostic.
std::vector<Constant*> elementsOf(const Input& input, const Member& array) {
  const uint64_t count = array.contents->type()->memberCount();
  if (count > MostElements || (count != 0 && !array.contents->member(0)))
    throw errorAt(array.global->offset, "cannot append '{}', which is not a list of at most {} values",
                  nameOf(array.global), MostElements);
  std::vector<Constant*> elements;
  for (uint64_t index = 0; index < count; ++index) elements.push_back(array.contents->member(index));
  if (isOneOf(array.global->name(), "llvm.global_ctors llvm.global_dtors"))
    dropEntriesOfOtherFiles(input, elements);
  return elements;
}

} // namespace

void joinAppendingArrays(Link& link) {
  std::vector<Variable*> arrays;
  HashMap<const Global*, std::vector<Constant*>> elements;
  for (const auto& input : link.inputs)
    for (const Member& member : input->members) {
      if (!member.isAppending() || !member.offersDefinition()) continue;
      if (member.isChosen()) arrays.push_back(member.made->as<Variable>());
      try {
        std::ranges::copy(elementsOf(*input, member), std::back_inserter(elements[member.chosen->made]));
      } catch (const Diagnostic& error) {
        link.diagnostics.add(error);
      }
    }
  for (Variable* array : arrays) {
    const std::vector<Constant*>& joined = elements[array];
    Type* type = link.module.context().arrayType(array->spelledValueType()->spelledMember(0), joined.size());
    array->setValueType(type, array->type()->addressSpace());
    array->initializer = makeAggregate(type, joined);
  }
}

} // namespace miniopt
