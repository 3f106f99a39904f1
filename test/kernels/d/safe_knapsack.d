// Dynamic programming in @safe code, which keeps its bounds checks in a release build.
import core.stdc.stdio : printf;
import std.algorithm.comparison : max;

enum rounds = 300;

struct Item
{
    uint weight, value;
}

uint random(ref uint state)
{
    state = state * 1664525 + 1013904223;
    return state >> 16;
}

pragma(inline, false) uint bestValue(const Item[] items, uint[] best) @safe pure nothrow
{
    best[] = 0;
    foreach (item; items)
        foreach_reverse (room; item.weight .. best.length)
            best[room] = max(best[room], best[room - item.weight] + item.value);
    return best[$ - 1];
}

void main()
{
    uint seed = 5;
    auto items = new Item[100];
    foreach (ref item; items)
        item = Item(1 + random(seed) % 200, random(seed) % 1000);
    auto best = new uint[3000];
    uint checksum;
    foreach (round; 0 .. rounds)
    {
        checksum = checksum * 31 + bestValue(items, best);
        items[checksum % $].value = random(seed) % 1000;
    }
    printf("%u\n", checksum);
}
