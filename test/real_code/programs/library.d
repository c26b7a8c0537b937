// Uses much of D's standard library, so that its templates appear in the module.
import std.algorithm, std.array, std.bigint, std.container, std.conv, std.format, std.json;
import std.range, std.stdio, std.string, std.typecons, std.variant;

struct Entry { string word; int count; real weight; }

class Counter {
    int[string] counts;
    void add(string word) { counts[word.toLower]++; }
}

void main(string[] arguments) {
    auto counter = new Counter;
    (arguments.join(" ") ~ " 12 of words").splitter(' ').each!(word => counter.add(word));
    auto entries = counter.counts.byPair.map!(p => Entry(p.key, p.value, p.value / 3.0L)).array;
    entries.sort!((a, b) => a.word < b.word, SwapStrategy.stable);
    auto tree = redBlackTree(iota(20).filter!(n => n % 3).array);
    tree.removeKey(4);
    auto list = DList!int(tree[]);
    Nullable!double ratio = "2.5".to!double;
    Variant any = entries.length;
    try
        writeln(arguments[$ - 1].to!int);
    catch (ConvException error)
        writeln(error.msg);
    writefln("%(%s, %) %s %s %s", entries, list[].retro.take(3), ratio, any);
    writeln(format("%x", BigInt(3) ^^ 90), parseJSON(`{"a": [1, 2]}`)["a"].toString);
}
