// Uses much of Zig's standard library, all of which is compiled into the module.
const std = @import("std");

const Entry = struct { word: []const u8, count: u32, weight: ?f64 = null };

pub fn main() !void {
    var arena = std.heap.ArenaAllocator.init(std.heap.page_allocator);
    defer arena.deinit();
    const allocator = arena.allocator();

    var counts = std.StringHashMap(u32).init(allocator);
    var words = std.mem.tokenizeScalar(u8, "12 of 3.5 words of text", ' ');
    while (words.next()) |word| try counts.put(word, 1 + (counts.get(word) orelse 0));

    const json = "[{\"word\": \"of\", \"count\": 2, \"weight\": 0.5}]";
    const entries = try std.json.parseFromSliceLeaky([]Entry, allocator, json, .{});
    var numbers = [_]u32{ 5, counts.count(), try std.fmt.parseInt(u32, "77", 8), entries[0].count };
    std.mem.sort(u32, &numbers, {}, std.sort.asc(u32));

    var big = try std.math.big.int.Managed.initSet(allocator, numbers[3]);
    try big.pow(&big, 40);
    var digest: [32]u8 = undefined;
    std.crypto.hash.sha2.Sha256.hash(try big.toString(allocator, 10, .lower), &digest, .{});
    std.debug.print("{any} {any} {any}\n", .{ entries, numbers, digest });
}
