// A switch over a tagged union of shapes, with structs passed and returned by value.
extern "c" fn printf(format: [*:0]const u8, ...) c_int;

fn random(state: *u32) u32 {
    state.* = state.* *% 1664525 +% 1013904223;
    return state.* >> 16;
}

const rounds = 3200;
const Box = struct { left: i32, top: i32, right: i32, bottom: i32 };

const Shape = union(enum) {
    circle: struct { x: i32, y: i32, radius: i32 },
    rectangle: Box,
    point: [2]i32,
    empty,

    fn bounds(self: Shape) ?Box {
        return switch (self) {
            .circle => |c| .{ .left = c.x - c.radius, .top = c.y - c.radius, .right = c.x + c.radius, .bottom = c.y + c.radius },
            .rectangle => |box| box,
            .point => |p| .{ .left = p[0], .top = p[1], .right = p[0] + 1, .bottom = p[1] + 1 },
            .empty => null,
        };
    }
};

noinline fn visibleArea(shapes: []const Shape, view: Box) u32 {
    var area: u32 = 0;
    for (shapes) |shape| {
        const box = shape.bounds() orelse continue;
        const width = @min(box.right, view.right) - @max(box.left, view.left);
        const height = @min(box.bottom, view.bottom) - @max(box.top, view.top);
        if (width > 0 and height > 0) area += @intCast(width * height);
    }
    return area;
}

export fn main() c_int {
    var seed: u32 = 8;
    var shapes: [3000]Shape = undefined;
    for (&shapes) |*shape| {
        const x: i32 = @intCast(random(&seed) % 1000);
        const y: i32 = @intCast(random(&seed) % 1000);
        shape.* = switch (random(&seed) % 8) {
            0...2 => .{ .circle = .{ .x = x, .y = y, .radius = x & 31 } },
            3...5 => .{ .rectangle = .{ .left = x, .top = y, .right = x + 40, .bottom = y + 25 } },
            6 => .{ .point = .{ x, y } },
            else => .empty,
        };
    }
    var checksum: u32 = 0;
    for (0..rounds) |_| {
        const edge: i32 = @intCast(checksum % 61);
        const view = Box{ .left = edge, .top = edge, .right = 900 + edge, .bottom = 950 };
        checksum = checksum *% 31 +% visibleArea(shapes[checksum % 16 ..], view);
    }
    _ = printf("%u\n", checksum);
    return 0;
}
