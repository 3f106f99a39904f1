// An ArrayList as the stack of a search for each item's next larger one, with try on each append.
const std = @import("std");
extern "c" fn printf(format: [*:0]const u8, ...) c_int;

fn random(state: *u32) u32 {
    state.* = state.* *% 1664525 +% 1013904223;
    return state.* >> 16;
}

const rounds = 1300;

noinline fn totalWait(allocator: std.mem.Allocator, stack: *std.ArrayList(usize), prices: []const u32) !usize {
    stack.clearRetainingCapacity();
    var total: usize = 0;
    for (prices, 0..) |price, day| {
        while (stack.getLastOrNull()) |earlier| {
            if (prices[earlier] >= price) break;
            total += day - earlier;
            _ = stack.pop();
        }
        try stack.append(allocator, day);
    }
    return total;
}

export fn main() c_int {
    const allocator = std.heap.c_allocator;
    var seed: u32 = 1;
    var prices: [10000]u32 = undefined;
    for (&prices) |*price| price.* = random(&seed);
    var stack: std.ArrayList(usize) = .empty;
    defer stack.deinit(allocator);
    var checksum: usize = 0;
    for (0..rounds) |_| {
        checksum = checksum *% 31 +% (totalWait(allocator, &stack, prices[checksum % 16 ..]) catch return 1);
        prices[checksum % prices.len] = random(&seed);
    }
    _ = printf("%zu\n", checksum);
    return 0;
}
