// Counting, look-ups and removals in an AutoHashMap.
const std = @import("std");
extern "c" fn printf(format: [*:0]const u8, ...) c_int;

fn random(state: *u32) u32 {
    state.* = state.* *% 1664525 +% 1013904223;
    return state.* >> 16;
}

const rounds = 800;

noinline fn tally(counts: *std.AutoHashMap(u32, u32), keys: []const u32, shift: u32) !u32 {
    counts.clearRetainingCapacity();
    for (keys) |key| {
        const entry = try counts.getOrPut(key);
        entry.value_ptr.* = if (entry.found_existing) entry.value_ptr.* + 1 else 1;
    }
    var total: u32 = 0;
    for (keys) |key| {
        total += counts.get(key + shift) orelse 0;
        if (key % 8 == 0) _ = counts.remove(key);
    }
    return total;
}

export fn main() c_int {
    var seed: u32 = 2;
    var keys: [4000]u32 = undefined;
    for (&keys) |*key| key.* = random(&seed) % 3000;
    var counts = std.AutoHashMap(u32, u32).init(std.heap.c_allocator);
    defer counts.deinit();
    var checksum: u32 = 0;
    for (0..rounds) |_| {
        checksum = checksum *% 31 +% (tally(&counts, keys[checksum % 16 ..], checksum % 101) catch return 1);
    }
    _ = printf("%u\n", checksum);
    return 0;
}
