// std.mem.sortUnstable on a slice of structs, then a merge of overlapping intervals.
const std = @import("std");
extern "c" fn printf(format: [*:0]const u8, ...) c_int;

fn random(state: *u32) u32 {
    state.* = state.* *% 1664525 +% 1013904223;
    return state.* >> 16;
}

const rounds = 580;

const Interval = struct {
    start: u32,
    end: u32,

    fn before(_: void, a: Interval, b: Interval) bool {
        return a.start < b.start;
    }
};

noinline fn covered(intervals: []Interval) u32 {
    std.mem.sortUnstable(Interval, intervals, {}, Interval.before);
    var total: u32 = 0;
    var reached: u32 = 0;
    for (intervals) |interval| {
        total += interval.end -| @max(interval.start, reached);
        reached = @max(reached, interval.end);
    }
    return total;
}

export fn main() c_int {
    var seed: u32 = 7;
    var intervals: [3000]Interval = undefined;
    var checksum: u32 = 0;
    for (0..rounds) |_| {
        for (&intervals) |*interval| {
            const start = random(&seed);
            interval.* = .{ .start = start, .end = start + random(&seed) % 32 };
        }
        checksum = checksum *% 31 +% covered(intervals[checksum % 16 ..]);
    }
    _ = printf("%u\n", checksum);
    return 0;
}
