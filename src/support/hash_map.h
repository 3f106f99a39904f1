#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>
#include <string>
#include <string_view>

namespace miniopt {

/// A key of our own has a function `hash_value`, which Boost looks for.
template <class Key>
struct KeyHash : boost::hash<Key> {};

/// Boost's own takes a byte at a time, and C++ has names of hundreds.
template <>
struct KeyHash<std::string_view> : std::hash<std::string_view> {};

/// So that looking up a view copies nothing.
template <>
struct KeyHash<std::string> : KeyHash<std::string_view> {
  using is_transparent = void; // NOLINT(readability-identifier-naming)
};

// For lookups only: their order changes from run to run, so no result may come from iterating over one.

template <class Key, class Mapped>
using HashMap = boost::unordered_flat_map<Key, Mapped, KeyHash<Key>, std::equal_to<>>;

template <class Key, class Hash = KeyHash<Key>, class Equal = std::equal_to<>>
using HashSet = boost::unordered_flat_set<Key, Hash, Equal>;

/// The mapped value, or an empty one (null, zero) for a missing key.
template <class Map, class Key>
Map::mapped_type lookup(const Map& map, const Key& key) {
  const auto found = map.find(key);
  return found == map.end() ? typename Map::mapped_type{} : found->second;
}

} // namespace miniopt
