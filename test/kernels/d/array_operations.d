// Array operations on whole slices.
import core.stdc.stdio : printf;

enum rounds = 42000;

uint random(ref uint state)
{
    state = state * 1664525 + 1013904223;
    return state >> 16;
}

void update(double[] total, double[] work, const double[] a, const double[] b, double factor)
{
    pragma(inline, false);
    work[] = a[] * factor + b[];
    total[1 .. $] += work[1 .. $] - work[0 .. $ - 1];
}

void main()
{
    uint seed = 1;
    auto a = new double[3000], b = new double[3000], work = new double[3000], total = new double[3000];
    foreach (i, ref value; a)
    {
        value = random(seed) % 100;
        b[i] = random(seed) % 100;
    }
    total[] = 0;
    uint checksum;
    foreach (round; 0 .. rounds)
    {
        update(total, work, a, b, checksum % 5);
        checksum = checksum * 31 + cast(int) total[round % $];
    }
    printf("%u\n", checksum);
}
