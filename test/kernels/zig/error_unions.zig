// A reader of variable-length integers whose every step returns an error union.
const std = @import("std");
extern "c" fn printf(format: [*:0]const u8, ...) c_int;

fn random(state: *u32) u32 {
    state.* = state.* *% 1664525 +% 1013904223;
    return state.* >> 16;
}

const rounds = 2700;

const Reader = struct {
    bytes: []const u8,
    position: usize = 0,

    fn byte(self: *Reader) error{EndOfInput}!u8 {
        if (self.position == self.bytes.len) return error.EndOfInput;
        defer self.position += 1;
        return self.bytes[self.position];
    }

    fn number(self: *Reader) !u32 {
        var value: u32 = 0;
        while (true) {
            const next = try self.byte();
            value = try std.math.mul(u32, value, 128) + (next & 127);
            if (next < 128) return value;
        }
    }
};

noinline fn sumNumbers(bytes: []const u8) u32 {
    var reader = Reader{ .bytes = bytes };
    var total: u32 = 0;
    while (true) {
        total +%= reader.number() catch |problem| switch (problem) {
            error.Overflow => 1,
            error.EndOfInput => return total,
        };
    }
}

export fn main() c_int {
    var seed: u32 = 4;
    var bytes: [16000]u8 = undefined;
    for (&bytes) |*byte| byte.* = @intCast(random(&seed) % 180);
    var checksum: u32 = 0;
    for (0..rounds) |_| checksum = checksum *% 31 +% sumNumbers(bytes[checksum % 61 ..]);
    _ = printf("%u\n", checksum);
    return 0;
}
