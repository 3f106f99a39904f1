// The game of life on slices of slices, with foreach over indices and references.
import core.stdc.stdio : printf;

enum rounds = 1300;

uint random(ref uint state)
{
    state = state * 1664525 + 1013904223;
    return state >> 16;
}

pragma(inline, false) uint step(const ubyte[][] now, ubyte[][] next)
{
    uint population;
    foreach (y; 1 .. now.length - 1)
    {
        foreach (x, ref cell; next[y][1 .. $ - 1])
        {
            int around;
            foreach (row; now[y - 1 .. y + 2])
                foreach (neighbour; row[x .. x + 3])
                    around += neighbour;
            cell = around == 3 || (around == 4 && now[y][x + 1]);
            population += cell;
        }
    }
    return population;
}

void main()
{
    uint seed = 6;
    auto now = new ubyte[][](100, 100), next = new ubyte[][](100, 100);
    foreach (row; now[1 .. $ - 1])
        foreach (ref cell; row[1 .. $ - 1])
            cell = random(seed) % 3 == 0;
    uint checksum;
    foreach (round; 0 .. rounds)
    {
        checksum = checksum * 31 + step(now, next);
        checksum = checksum * 31 + step(next, now);
        now[1 + round % 98][1 + checksum % 98] = 1;
    }
    printf("%u\n", checksum);
}
