#include "transforms/nest/nest.h"

#include "support/check.h"

namespace miniopt::nest {

const Counter& Node::counterFor(const NestAccess& access) const {
  const auto* known = std::ranges::find_if(
      counters, [&](const Counter* counter) { return isCounter(counter->phi, access.counter); });
  MINIOPT_CHECK(known != counters.end());
  return **known;
}

Node Node::around(Body otherBody) const {
  return {.counters = counters,
          .carried = carried,
          .body = std::move(otherBody),
          .walk = walk,
          .tileSize = tileSize};
}

Path extended(Path path, const Node& loop) {
  path.push_back(&loop);
  return path;
}

const NestDependence& Nest::dependenceOf(const NestAccess* first, const NestAccess* second) {
  const NestDependence*& known = dependenceOfPair_[{first, second}];
  if (!known) known = &dependences_.emplace_back(*first, *second, aliases_);
  return *known;
}

Node Nest::addTransfer(Statement::Kind kind, Value* value, const NestAccess& place, const Counter* counter) {
  MINIOPT_CHECK(isCounter(place.counter->phi, counter));
  NestAccess& access = accesses.emplace_back(place);
  access.writes = kind == Statement::Kind::Spill;
  access.counter = counter;
  Statement& statement = statements.emplace_back(Statement{kind, place.instruction});
  statement.accesses.push_back(&access);
  if (access.writes)
    statement.uses.push_back(value);
  else
    statement.defines.push_back(value);
  return {&statement};
}

unsigned heightOf(const Node& loop) {
  unsigned height = 0;
  for (const Node& node : loop.body)
    if (node.isLoop()) height = std::max(height, heightOf(node) + 1);
  return height;
}

std::vector<const NestAccess*> accessesOf(const Node& node) {
  if (!node.isLoop()) return {node.statement->accesses.begin(), node.statement->accesses.end()};
  std::vector<const NestAccess*> all;
  for (const Node& inner : node.body) std::ranges::copy(accessesOf(inner), std::back_inserter(all));
  return all;
}

size_t indexIn(const Node& loop, const NestAccess* access) {
  const auto holds = [&](const Node& node) { return std::ranges::count(accessesOf(node), access) != 0; };
  return std::ranges::find_if(loop.body, holds) - loop.body.begin();
}

std::vector<Path> pathsToInnermost(const Path& start) {
  std::vector<Path> paths;
  for (const Node& node : start.back()->body)
    if (node.isLoop()) std::ranges::move(pathsToInnermost(extended(start, node)), std::back_inserter(paths));
  if (paths.empty()) paths.push_back(start);
  return paths;
}

bool mentions(const Polynomial& polynomial, const Node& loop) {
  return std::ranges::any_of(loop.counters,
                             [&](const Counter* counter) { return mentions(polynomial, *counter); });
}

bool boundsDependOn(const Node& inner, const Node& outer) {
  return mentions(inner.counter().first, outer) || mentions(inner.counter().end, outer);
}

void rewriteLoops(Body& body, const Path& around,
                  FunctionRef<std::optional<Replacement>(const Node& loop, const Path& around)> rewrite) {
  for (Node& node : body)
    if (node.isLoop()) rewriteLoops(node.body, extended(around, node), rewrite);
  for (auto node = body.begin(); node != body.end(); ++node) {
    const std::optional<Replacement> replacement = node->isLoop() ? rewrite(*node, around) : std::nullopt;
    if (!replacement) continue;
    node = body.insert(body.erase(node), replacement->loops.begin(), replacement->loops.end());
    std::advance(node, replacement->index);
  }
}

ValueFlow::ValueFlow(std::span<const Node> nodes) { add(nodes); }

void ValueFlow::use(Value* value) {
  if (!defined.contains(value) && std::ranges::count(inputs, value) == 0) inputs.push_back(value);
}

void ValueFlow::add(std::span<const Node> nodes) {
  for (const Node& node : nodes) {
    if (!node.isLoop()) {
      for (Value* value : node.statement->uses) use(value);
      defined.insert(node.statement->defines.begin(), node.statement->defines.end());
      continue;
    }
    for (const Carried& value : node.carried) use(value.start);
    for (const Carried& value : node.carried) defined.insert(value.phi);
    add(node.body);
    for (const Carried& value : node.carried) use(value.next);
  }
}

} // namespace miniopt::nest
