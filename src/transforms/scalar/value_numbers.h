// Which values are always equal? Those that get the same number. The number of a class of values is its
// constant if it has one, and otherwise its first member. newgvn.cpp has an example.
//
// This is the RPO algorithm of Simpson (Value-Driven Redundancy Elimination, 1996). It is optimistic: it
// takes values for equal until they are seen to differ, and so finds that two loop counters are.
//
// 1. At first no instruction has a number.
// 2. A round empties the table of expressions, and goes through the blocks in reverse postorder. It writes
//    each instruction with numbers for operands, and asks:
//    a. Is it a phi whose entries have one number? Those that have none yet are left out: the optimism.
//    b. Does it fold to a constant, or does an identity such as `x + 0` or `x - x` apply?
//    c. Is it in the table?
//    d. Is it a phi of expressions? `phi(a, b) + 1` is `phi(a + 1, b + 1)`, and there may be such a phi
//       (Pai, Detection of Redundant Expressions, 2015).
//    If not, it is the first of a new class.
// 3. Repeat until a round changes no number. Then each guess has proved right.
//
// Loads, calls with effects and freezes are each a class of their own. `add nsw` and `add` differ, since only
// one of them may be poison. Every edge counts as taken.
#pragma once

#include "analysis/dominators.h"
#include "ir/side_table.h"

#include <functional>

namespace miniopt {

/// For each instruction of a reachable block. Arguments and constants are their own numbers.
using ValueNumbers = ValueTable<Value*>;

/// Steps 2b and 2d could in principle make the numbers go round in a circle.
constexpr unsigned MostNumberingRounds = 100;

/// Null if they have not settled by then. The watcher sees them after each round.
std::optional<ValueNumbers> numberValues(const Function& function, const DominatorTree& tree,
                                         const std::function<void(const ValueNumbers&)>& watcher = nullptr);

} // namespace miniopt
