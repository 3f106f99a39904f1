// What instrumented code calls in place of a guard.
#pragma once

namespace mutation {

/// Called when the guard has the value that its mutant overrides.
bool isSwitchedOff(unsigned long long mutant);

inline bool decide(unsigned long long mutant, bool forced, bool value) {
  return value != forced && isSwitchedOff(mutant) ? forced : value;
}

template <class T>
T keepOrEmpty(unsigned long long mutant, T value) {
  return value && isSwitchedOff(mutant) ? T{} : value;
}

} // namespace mutation
