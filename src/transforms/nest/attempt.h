#pragma once

#include "transforms/nest/nest.h"

namespace miniopt::nest {

/// One transformation on its way. The premises that it comes to need count only once it succeeds.
class Attempt {
public:
  /// `outcome` says what would become of the loop, as in "tiled".
  Attempt(Nest& whole, const Node& loop, std::string_view outcome)
      : nest(whole), premises(whole.premises), header_(loop.header()), outcome_(outcome) {}

  /// Whether `after` may take the place of `before`, which has the same accesses: no two that meet change
  /// their order. If not, it refuses.
  bool keepsOrder(std::span<const Node> before, std::span<const Node> after, const Path& around);
  bool keepsOrder(const Node& before, const Node& after, const Path& around) {
    return keepsOrder({&before, 1}, {&after, 1}, around);
  }
  /// The same question, for trying several trees: it neither refuses nor adds premises.
  bool wouldKeepOrder(std::span<const Node> before, const Node& after, const Path& around) const;
  /// The rewritten nest is used only if this loop has more than a few rounds.
  bool assumeManyRounds(const Node& loop);

  /// Says why not, and returns false.
  bool refuse(std::string_view reason, const LocalValue* culprit = nullptr) const;
  /// `counted` is a literal, such as "loops tiled".
  bool succeed(std::string_view counted);

  Nest& nest;
  Premises premises;

private:
  const Block* header_;
  std::string_view outcome_;
  bool isSilent_ = false;
};

/// Whether the load may read what the store has written in an earlier round of the loop.
bool feedsLaterRound(Nest& nest, const NestAccess& store, const NestAccess& load, const Node& loop,
                     const Path& around);

} // namespace miniopt::nest
