// The numbers that stand for types and values across the C interface.
#pragma once

#include "ir/function.h"
#include "miniopt/miniopt.h"
#include "support/function_ref.h"
#include "support/hash_map.h"

#include <fmt/format.h>
#include <stdexcept>

namespace miniopt::api {

/// The caller has asked for something that cannot be done.
struct Misuse : std::runtime_error {
  using std::runtime_error::runtime_error;
};

template <class... Arguments>
Misuse misuse(fmt::format_string<Arguments...> text, Arguments&&... arguments) {
  return Misuse{fmt::format(text, std::forward<Arguments>(arguments)...)};
}

/// The function that holds an argument, block or instruction; null for any other value.
Function* holderOf(const Value* value);

/// A handle is the table's serial number and the place of an entry. No place is used twice, so a handle that
/// is stale, made up, or another table's leads to an error and never to memory.
class Handles {
public:
  enum class Fate : uint8_t { Alive, Erased, Optimized };

  Handles();

  /// Null gives 0.
  miniopt_handle of(const Value* value);
  miniopt_handle of(const Type* type);

  /// These throw Misuse.
  bool isType(miniopt_handle handle) const { return entryOf(handle).type != nullptr; }
  Value* value(miniopt_handle handle) const;
  Type* type(miniopt_handle handle) const;

  void retire(const Value* erased);
  /// `fateOf` gets each value with its holder. It must not look at a local value that may have been freed.
  void review(FunctionRef<Fate(Value*, const Function*)> fateOf);

private:
  struct Entry {
    Value* value = nullptr;
    Type* type = nullptr;
    const Function* holder = nullptr;
    Fate fate = Fate::Alive;
  };

  miniopt_handle handleFor(const void* object, const Entry& entry);
  const Entry& entryOf(miniopt_handle handle) const;

  uint32_t serial_;
  std::vector<Entry> entries_;
  HashMap<const void*, uint32_t> places_;
};

} // namespace miniopt::api
