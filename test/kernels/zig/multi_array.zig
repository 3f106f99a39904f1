// Loops over the columns of a MultiArrayList, and whole rows read from it.
const std = @import("std");
extern "c" fn printf(format: [*:0]const u8, ...) c_int;

fn random(state: *u32) u32 {
    state.* = state.* *% 1664525 +% 1013904223;
    return state.* >> 16;
}

const rounds = 15000;

const Unit = struct { position: f32, speed: f32, health: u16, alive: bool };

noinline fn tick(units: *std.MultiArrayList(Unit), damage: u16) u32 {
    const columns = units.slice();
    for (columns.items(.position), columns.items(.speed)) |*position, speed| position.* += speed;
    for (columns.items(.health), columns.items(.alive)) |*health, *alive| {
        health.* -%= damage;
        alive.* = health.* > 1000;
    }
    var ahead: u32 = 0;
    for (0..units.len) |i| {
        const unit = columns.get(i);
        if (unit.alive and unit.position > 500) ahead += 1;
    }
    return ahead;
}

export fn main() c_int {
    const allocator = std.heap.c_allocator;
    var seed: u32 = 5;
    var units: std.MultiArrayList(Unit) = .empty;
    defer units.deinit(allocator);
    for (0..4000) |_| {
        const speed: f32 = @floatFromInt(random(&seed) % 8);
        const health: u16 = @truncate(random(&seed));
        units.append(allocator, .{ .position = 0, .speed = speed, .health = health, .alive = true }) catch return 1;
    }
    var checksum: u32 = 0;
    for (0..rounds) |_| checksum = checksum *% 31 +% tick(&units, @intCast(checksum % 50));
    _ = printf("%u\n", checksum);
    return 0;
}
