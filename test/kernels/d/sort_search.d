// Sorting with a lambda as the predicate, and searches in the sorted range.
import core.stdc.stdio : printf;
import std.algorithm.sorting : sort;

enum rounds = 280;

uint random(ref uint state)
{
    state = state * 1664525 + 1013904223;
    return state >> 16;
}

size_t countAbove(uint[] values, const uint[] limits)
{
    pragma(inline, false); // Before the function, it would mark the lambdas too.
    auto sorted = values.sort!((a, b) => a > b);
    size_t total;
    foreach (limit; limits)
        total += sorted.lowerBound(limit).length;
    return total;
}

void main()
{
    auto values = new uint[4000], limits = new uint[1000];
    size_t checksum;
    foreach (round; 0 .. rounds)
    {
        uint seed = cast(uint) checksum + round;
        foreach (ref value; values)
            value = random(seed);
        foreach (ref limit; limits)
            limit = random(seed);
        checksum = checksum * 31 + countAbove(values, limits);
    }
    printf("%zu\n", checksum);
}
