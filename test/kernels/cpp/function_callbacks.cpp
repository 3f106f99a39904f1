// Capturing lambdas called through std::function, as the listeners of an event.
#include <algorithm>
#include <cstdio>
#include <functional>
#include <random>
#include <vector>

constexpr int rounds = 2900;

struct Event {
  unsigned kind, amount;
};

using Listener = std::function<void(const Event&)>;

[[gnu::noinline]] void dispatch(const std::vector<Listener>& listeners, const std::vector<Event>& events) {
  for (const Event& event : events)
    std::for_each(listeners.begin(), listeners.end(), [&](const Listener& listener) { listener(event); });
}

int main() {
  std::minstd_rand random(8);
  std::vector<Event> events(3000);
  for (Event& event : events)
    event = {static_cast<unsigned>(random() % 8), static_cast<unsigned>(random() % 1000)};
  unsigned checksum = 0, largest = 0;
  std::vector<unsigned> totals(8);
  std::vector<Listener> listeners;
  listeners.push_back([&](const Event& event) { totals[event.kind] += event.amount; });
  listeners.push_back([&](const Event& event) { largest = std::max(largest, event.amount * event.kind); });
  for (unsigned factor : {31u, 17u})
    listeners.push_back(
        [&, factor](const Event& event) { checksum = checksum * factor + totals[event.kind]; });
  for (int round = 0; round < rounds; ++round) dispatch(listeners, events);
  std::printf("%u %u\n", checksum, largest);
}
