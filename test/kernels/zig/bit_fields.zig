// Packed structs and integers of odd widths, in the blending of 16-bit pixels.
extern "c" fn printf(format: [*:0]const u8, ...) c_int;

fn random(state: *u32) u32 {
    state.* = state.* *% 1664525 +% 1013904223;
    return state.* >> 16;
}

const rounds = 52000;

const Pixel = packed struct(u16) { blue: u5, green: u6, red: u5 };

fn mix(comptime T: type, a: T, b: T, alpha: u4) T {
    return @intCast((@as(u16, a) * alpha + @as(u16, b) * (15 - alpha)) / 15);
}

noinline fn blend(out: []Pixel, front: []const Pixel, back: []const Pixel, alpha: u4) void {
    for (out, front, back) |*pixel, a, b| {
        pixel.* = .{
            .blue = mix(u5, a.blue, b.blue, alpha),
            .green = mix(u6, a.green, b.green, alpha),
            .red = mix(u5, a.red, b.red, alpha) +| 1,
        };
    }
}

export fn main() c_int {
    var seed: u32 = 3;
    var image: [8000]Pixel = undefined;
    var out: [4000]Pixel = undefined;
    for (&image) |*pixel| pixel.* = @bitCast(@as(u16, @truncate(random(&seed))));
    var checksum: u32 = 0;
    for (0..rounds) |round| {
        const n = out.len - checksum % 16;
        blend(out[0..n], image[0..n], image[out.len..][0..n], @truncate(checksum));
        checksum = checksum *% 31 +% @as(u16, @bitCast(out[round % n]));
    }
    _ = printf("%u\n", checksum);
    return 0;
}
