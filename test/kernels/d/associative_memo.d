// An associative array that keeps the long computations of an inner loop, looked up with `in`.
import core.stdc.stdio : printf;

enum rounds = 170;

uint random(ref uint state)
{
    state = state * 1664525 + 1013904223;
    return state >> 16;
}

// The table's own code is in the precompiled runtime, so most of the work is in the chains.
pragma(inline, false) uint chainLength(ulong n, ref uint[ulong] known)
{
    uint steps;
    for (; n >= 1000; ++steps)
        n = n % 2 ? 3 * n + 1 : n / 2;
    if (auto rest = n in known)
        return steps + *rest;
    uint rest;
    for (ulong m = n; m > 1; ++rest)
        m = m % 2 ? 3 * m + 1 : m / 2;
    known[n] = rest;
    return steps + rest;
}

void main()
{
    uint[ulong] known;
    uint checksum;
    foreach (round; 0 .. rounds)
    {
        uint seed = checksum + round;
        foreach (i; 0 .. 2000)
            checksum = checksum * 31 + chainLength(random(seed) * 16_777_259UL + i + 1, known);
    }
    printf("%u %zu\n", checksum, known.length);
}
