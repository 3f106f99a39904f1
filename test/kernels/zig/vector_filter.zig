// A filter written with @Vector and an inline loop over taps known at compile time.
extern "c" fn printf(format: [*:0]const u8, ...) c_int;

fn random(state: *u32) u32 {
    state.* = state.* *% 1664525 +% 1013904223;
    return state.* >> 16;
}

const rounds = 51000;
const lanes = 8;
const Lanes = @Vector(lanes, i32);

noinline fn smooth(comptime taps: []const i32, out: []i32, in: []const i32) i32 {
    var peak: Lanes = @splat(0);
    var i: usize = 0;
    while (i + lanes + taps.len <= in.len) : (i += lanes) {
        var sum: Lanes = @splat(0);
        inline for (taps, 0..) |tap, k| {
            const samples: Lanes = in[i + k ..][0..lanes].*;
            sum += samples * @as(Lanes, @splat(tap));
        }
        sum >>= @splat(4);
        out[i..][0..lanes].* = sum;
        peak = @max(peak, sum);
    }
    return @reduce(.Max, peak);
}

export fn main() c_int {
    var seed: u32 = 9;
    var in: [4000]i32 = undefined;
    var out: [4000]i32 = @splat(0);
    for (&in) |*sample| sample.* = @intCast(random(&seed));
    var checksum: u32 = 0;
    for (0..rounds) |round| {
        const peak = smooth(&.{ 1, 4, 6, 4, 1 }, &out, in[checksum % 16 ..]);
        checksum = checksum *% 31 +% @as(u32, @intCast(peak + out[round % out.len]));
        in[checksum % in.len] = @intCast(random(&seed));
    }
    _ = printf("%u\n", checksum);
    return 0;
}
