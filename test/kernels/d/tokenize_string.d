// An input range of tokens that slices a string, with a final switch on each token's kind.
import core.stdc.stdio : printf;

enum rounds = 6500;
enum Kind { name, number, symbol }

bool isDigit(char c) { return c >= '0' && c <= '9'; }
bool isAlpha(char c) { return c >= 'a' && c <= 'z'; }

struct Tokens
{
    const(char)[] rest, text;
    Kind kind;

    bool empty() const { return text.length == 0; }
    const(char)[] front() const { return text; }

    void popFront()
    {
        size_t end = rest.length > 0;
        kind = Kind.symbol;
        if (end && rest[0].isAlpha)
            for (kind = Kind.name; end < rest.length && (rest[end].isAlpha || rest[end].isDigit); ++end) {}
        else if (end && rest[0].isDigit)
            for (kind = Kind.number; end < rest.length && rest[end].isDigit; ++end) {}
        text = rest[0 .. end];
        rest = rest[end .. $];
    }
}

pragma(inline, false) size_t weigh(const(char)[] source)
{
    auto tokens = Tokens(source);
    size_t total;
    for (tokens.popFront(); !tokens.empty; tokens.popFront())
    {
        final switch (tokens.kind)
        {
        case Kind.name: total += tokens.front == "if" ? 100 : tokens.front.length; break;
        case Kind.number: total += tokens.front[$ - 1] - '0'; break;
        case Kind.symbol: total ^= tokens.front[0]; break;
        }
    }
    return total;
}

void main()
{
    static immutable pieces = ["if", " ", "(", ")", "count", "x1", "42", "1000", "+", ";"];
    char[] source;
    foreach (i; 0 .. 5000)
        source ~= pieces[i * i % 1009 % $];
    size_t checksum;
    foreach (round; 0 .. rounds)
        checksum = checksum * 31 + weigh(source[checksum % 61 .. $]);
    printf("%zu\n", checksum);
}
