// Lazy ranges from std.algorithm and std.range: filter, map, fold, iota, retro and stride.
import core.stdc.stdio : printf;
import std.algorithm.iteration : filter, fold, map, sum;
import std.range : iota, retro, stride;

enum rounds = 6800;

uint random(ref uint state)
{
    state = state * 1664525 + 1013904223;
    return state >> 16;
}

uint score(const(uint)[] values, uint limit)
{
    pragma(inline, false); // Before the function, it would mark the lambdas too.
    const squares = values.filter!(x => x > limit).map!(x => x * x).sum;
    const weighted = iota(values.length).map!(i => values[i] ^ cast(uint) i).sum;
    return values.retro.stride(3).fold!((hash, x) => hash * 33 + x)(squares + weighted);
}

void main()
{
    uint seed = 4;
    auto values = new uint[6000];
    foreach (ref value; values)
        value = random(seed) % 1000;
    uint checksum;
    foreach (round; 0 .. rounds)
        checksum = checksum * 31 + score(values, checksum % 61);
    printf("%u\n", checksum);
}
