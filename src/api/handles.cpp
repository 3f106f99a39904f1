#include "api/handles.h"

#include <atomic>

namespace miniopt::api {
namespace {

constexpr unsigned PlaceBits = 32;

/// All that sessions share. It lets one tell another's handles from its own.
uint32_t nextSerial() {
  static std::atomic<uint32_t> latest = 0;
  const uint32_t serial = ++latest;
  return serial != 0 ? serial : ++latest;
}

} // namespace

Function* holderOf(const Value* value) {
  if (const auto* instruction = value->as<Instruction>()) return instruction->function();
  if (const auto* block = value->as<Block>()) return block->function();
  return value->is<Argument>() ? value->as<Argument>()->function() : nullptr;
}

Handles::Handles() : serial_(nextSerial()) {}

miniopt_handle Handles::handleFor(const void* object, const Entry& entry) {
  auto found = places_.find(object);
  if (found == places_.end()) {
    entries_.push_back(entry);
    found = places_.emplace(object, entries_.size() - 1).first;
  }
  return (miniopt_handle{serial_} << PlaceBits) | found->second;
}

miniopt_handle Handles::of(const Value* value) {
  return value ? handleFor(value, {.value = const_cast<Value*>(value), .holder = holderOf(value)}) : 0;
}

miniopt_handle Handles::of(const Type* type) {
  return type ? handleFor(type, {.type = const_cast<Type*>(type)}) : 0;
}

const Handles::Entry& Handles::entryOf(miniopt_handle handle) const {
  const auto place = static_cast<uint32_t>(handle);
  if (handle == 0) throw misuse("a value or type is needed, and none was given");
  if (handle >> PlaceBits != serial_ || place >= entries_.size())
    throw misuse(
        "this handle belongs to another module, to another run of a pass, or to the time before a load");
  const Entry& entry = entries_[place];
  if (entry.fate == Fate::Erased) throw misuse("this value has been erased");
  if (entry.fate == Fate::Optimized)
    throw misuse("this value is stale, since passes have changed its function; look it up again");
  return entry;
}

Value* Handles::value(miniopt_handle handle) const {
  const Entry& entry = entryOf(handle);
  if (!entry.value) throw misuse("a value is needed, and '{}' is a type", toText(entry.type));
  return entry.value;
}

Type* Handles::type(miniopt_handle handle) const {
  const Entry& entry = entryOf(handle);
  if (!entry.type) throw misuse("a type is needed, and this is a value");
  return entry.type;
}

void Handles::retire(const Value* erased) {
  const auto place = places_.find(erased);
  if (place == places_.end()) return;
  entries_[place->second].fate = Fate::Erased;
  places_.erase(place);
}

void Handles::review(FunctionRef<Fate(Value*, const Function*)> fateOf) {
  for (Entry& entry : entries_) {
    if (!entry.value || entry.fate != Fate::Alive) continue;
    entry.fate = fateOf(entry.value, entry.holder);
    if (entry.fate != Fate::Alive) places_.erase(entry.value);
  }
}

} // namespace miniopt::api
