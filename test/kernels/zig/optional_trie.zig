// A trie with optional pointers for children, filled and searched with the tokens of a text.
const std = @import("std");
extern "c" fn printf(format: [*:0]const u8, ...) c_int;

fn random(state: *u32) u32 {
    state.* = state.* *% 1664525 +% 1013904223;
    return state.* >> 16;
}

const rounds = 2500;

const Node = struct {
    children: [4]?*Node = @splat(null),
    count: u32 = 0,
};

noinline fn countWords(allocator: std.mem.Allocator, root: *Node, text: []const u8) !u32 {
    var total: u32 = 0;
    var words = std.mem.tokenizeScalar(u8, text, ' ');
    while (words.next()) |word| {
        var node = root;
        for (word[0..@min(word.len, 6)]) |letter| {
            const child = &node.children[letter - 'a'];
            if (child.* == null) {
                child.* = try allocator.create(Node);
                child.*.?.* = .{};
            }
            node = child.*.?;
        }
        node.count += 1;
        total +%= node.count;
    }
    return total;
}

export fn main() c_int {
    var arena = std.heap.ArenaAllocator.init(std.heap.c_allocator);
    defer arena.deinit();
    var seed: u32 = 6;
    var text: [12000]u8 = undefined;
    for (&text) |*letter| letter.* = "abcd "[random(&seed) % 5];
    var root = Node{};
    var checksum: u32 = 0;
    for (0..rounds) |_| {
        checksum = checksum *% 31 +% (countWords(arena.allocator(), &root, text[checksum % 61 ..]) catch return 1);
    }
    _ = printf("%u\n", checksum);
    return 0;
}
