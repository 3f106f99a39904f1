#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

namespace miniopt {

// For lookups only: their order changes from run to run, so no result may come from iterating over one.

template <class Key, class Mapped>
using HashMap = absl::flat_hash_map<Key, Mapped>;

template <class Key>
using HashSet = absl::flat_hash_set<Key>;

/// The mapped value, or an empty one (null, zero) for a missing key.
template <class Map, class Key>
Map::mapped_type lookup(const Map& map, const Key& key) {
  const auto found = map.find(key);
  return found == map.end() ? typename Map::mapped_type{} : found->second;
}

} // namespace miniopt
