// Classes behind an interface, and a container walked through opApply and a delegate.
import core.stdc.stdio : printf;

enum rounds = 6800;

interface Rule
{
    uint fee(uint amount);
}

final class Flat : Rule
{
    uint charge;
    this(uint charge) { this.charge = charge; }
    uint fee(uint amount) { return amount > charge ? charge : 0; }
}

final class Percent : Rule
{
    uint rate;
    this(uint rate) { this.rate = rate; }
    uint fee(uint amount) { return amount * rate / 100; }
}

struct Tariff
{
    Rule[] rules;

    int opApply(scope int delegate(Rule) visit)
    {
        foreach (rule; rules)
            if (auto stop = visit(rule))
                return stop;
        return 0;
    }
}

uint total(ref Tariff tariff, uint amount)
{
    pragma(inline, false);
    uint sum;
    foreach (rule; tariff)
        sum += rule.fee(amount + sum % 64);
    return sum;
}

void main()
{
    Tariff tariff;
    foreach (uint i; 0 .. 2000)
        tariff.rules ~= i * i % 7 < 2 ? cast(Rule) new Flat(i % 500) : new Percent(i % 13);
    uint checksum;
    foreach (round; 0 .. rounds)
        checksum = checksum * 31 + total(tariff, 100 + checksum % 9973);
    printf("%u\n", checksum);
}
