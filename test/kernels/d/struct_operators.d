// Structs with operators made by mixins and passed by value, in ray and sphere tests.
import core.stdc.stdio : printf;

enum rounds = 7300;

struct Vector
{
    double x, y, z;

    Vector opBinary(string op)(Vector other) const
    {
        return mixin("Vector(x" ~ op ~ "other.x, y" ~ op ~ "other.y, z" ~ op ~ "other.z)");
    }

    Vector opBinary(string op : "*")(double factor) const
    {
        return Vector(x * factor, y * factor, z * factor);
    }

    double dot(Vector other) const { return x * other.x + y * other.y + z * other.z; }
}

struct Sphere
{
    Vector centre;
    double radius;
}

uint random(ref uint state)
{
    state = state * 1664525 + 1013904223;
    return state >> 16;
}

pragma(inline, false) uint countHits(const Sphere[] spheres, Vector origin, Vector direction)
{
    uint hits;
    foreach (sphere; spheres)
    {
        const along = (sphere.centre - origin).dot(direction);
        const miss = origin + direction * along - sphere.centre;
        if (along > 0 && miss.dot(miss) < sphere.radius * sphere.radius)
            ++hits;
    }
    return hits;
}

void main()
{
    uint seed = 8;
    auto spheres = new Sphere[2000];
    foreach (ref sphere; spheres)
        sphere = Sphere(Vector(random(seed) % 100, random(seed) % 100, random(seed) % 100), random(seed) % 20);
    uint checksum;
    foreach (round; 0 .. rounds)
        checksum = checksum * 31 + countHits(spheres, Vector(checksum % 50, round % 50, 40), Vector(0.6, 0.8, 0));
    printf("%u\n", checksum);
}
