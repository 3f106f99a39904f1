// loop-tile: does a long loop a piece at a time, for all rounds of the loop around it, so that the memory of
// that piece stays in the cache.
//
//   for (i = 0; i < n; i++)                for (t = 0; t < m; t += 32)
//     for (j = 0; j < m; j++)        =>      for (i = 0; i < n; i++)
//       b[i][j] = a[j][i];                     for (j = t; j < min(t + 32, m); j++) b[i][j] = a[j][i];
//
// A loop is tiled if the next round of the loop around it comes back to the same cache lines, and there are
// too many of them to stay. A loop whose bounds are not constant is taken to be long.
//
// The tiled loop has at most one level inside, and its bounds may not depend on the loop around it.
#include "transforms/nest/estimates.h"
#include "transforms/nest/transformations.h"

#include <bit>

namespace miniopt::nest {
namespace {

// An innermost loop is tiled for the first cache, and one with a loop inside for the second.
constexpr double CacheBytes[] = {32 * 1024, 256 * 1024};
// In smaller tiles, starting the loops costs too much.
constexpr int64_t SmallestTile = 16;
// Rounds that each touch another row also need a page each, of which the processor remembers 64.
constexpr int64_t MostRows = 32;
constexpr int64_t LargestTile = 1024;

/// The bytes that one round of the loop adds to those which the next round of `outer` wants again.
double reusedPerRound(const Node& outer, const Node& loop) {
  HashMap<const Value*, double> ofArray;
  double total = 0;
  for (const Path& path : pathsToInnermost({&loop})) {
    const Node& innermost = *path.back();
    for (const NestAccess* access : accessesOf(innermost)) {
      const bool isReused = trafficOf(*access, outer) < CacheLine;
      if (!isReused) continue;
      auto bytes = static_cast<double>(trafficOf(*access, loop));
      if (&innermost != &loop && trafficOf(*access, innermost) != 0)
        bytes *= static_cast<double>(trafficOf(*access, innermost)) * expectedRounds(innermost) / CacheLine;
      double& counted = ofArray[access->array];
      total += std::max(0.0, bytes - counted);
      counted = std::max(counted, bytes);
    }
  }
  return total;
}

/// Nothing if tiles would not pay.
std::optional<int64_t> tileSizeFor(const Node& outer, const Node& loop) {
  if (outer.walk != Node::Walk::Whole) return std::nullopt;
  // A sweep, or a loop over tiles, is taller than this.
  if (!loop.isLoop() || heightOf(loop) > 1) return std::nullopt;
  const double cache = CacheBytes[heightOf(loop)];
  const double bytes = reusedPerRound(outer, loop);
  if (bytes * expectedRounds(loop) <= cache) return std::nullopt;
  const auto fitting = static_cast<int64_t>(std::bit_floor(static_cast<uint64_t>(cache / 2 / bytes)));
  const int64_t size = std::clamp(fitting, SmallestTile, bytes >= CacheLine ? MostRows : LargestTile);
  if (expectedRounds(loop) < 2 * static_cast<double>(size)) return std::nullopt;
  return size;
}

std::optional<Replacement> tile(const Node& outer, size_t index, int64_t size, const Path& around,
                                Nest& nest) {
  Attempt attempt(nest, outer.body[index], "tiled");
  std::optional<Replacement> result = isolate(outer, index, around, attempt);
  if (!result) return std::nullopt;
  Node& perfect = result->loops[result->index];
  if (!canChangePlaces(perfect, attempt)) return std::nullopt;

  Node inTile = perfect.body[0];
  inTile.walk = Node::Walk::InTile;
  inTile.tileSize = size;
  Node tiles = inTile.around({perfect.around({inTile})});
  tiles.walk = Node::Walk::Tiles;
  if (!attempt.keepsOrder(perfect, tiles, around)) return std::nullopt;
  attempt.succeed("loops tiled");
  perfect = std::move(tiles);
  return result;
}

} // namespace

void tileLoops(Nest& nest) {
  rewriteLoops(nest.body, {}, [&](const Node& outer, const Path& around) -> std::optional<Replacement> {
    for (size_t index = 0; index < outer.body.size(); ++index) {
      const std::optional<int64_t> size = tileSizeFor(outer, outer.body[index]);
      if (!size) continue;
      if (std::optional<Replacement> tiled = tile(outer, index, *size, around, nest)) return tiled;
    }
    return std::nullopt;
  });
}

} // namespace miniopt::nest
