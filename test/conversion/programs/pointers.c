/* One pointer at several types: unions, function pointers, variadic calls, atomics and vectors. */
#include "module.h"

typedef struct Node {
    struct Node *next;
    int value;
    int (*apply)(int);
} Node;

typedef union {
    float real;
    unsigned bits;
    unsigned char bytes[4];
    const char *text;
} Cell;

typedef struct {
    long words[5];
    const char *name;
} Large;

typedef int Lanes __attribute__((vector_size(16)));

static int twice(int x) {
    return 2 * x;
}

static int negated(int x) {
    return -x;
}

static int doubled(int x) __attribute__((alias("twice")));

static Node last = {0, 20, doubled}, first = {&last, 1, negated};
static const int *const inner[] = {&first.value, &last.value};
static const char *const names[] = {"zero", "one", &"three"[2]};

static int walk(const Node *node) {
    int sum = 0;
    for (; node; node = node->next)
        sum += node->apply(node->value);
    return sum;
}

static Large scaled(Large large, int factor) {
    for (int i = 0; i < 5; i++)
        large.words[i] *= factor;
    large.name = names[factor % 3];
    return large;
}

static unsigned punned(Cell *cell, float real) {
    cell->real = real;
    cell->bytes[1] ^= 0x55;
    return cell->bits;
}

static double total(const char *kinds, ...) {
    __builtin_va_list list;
    double sum = 0;
    __builtin_va_start(list, kinds);
    for (; *kinds; kinds++) {
        if (*kinds == 'd')
            sum += __builtin_va_arg(list, double);
        else if (*kinds == 'p')
            sum += *__builtin_va_arg(list, const int *);
        else
            sum += (double)__builtin_va_arg(list, Large).words[4];
    }
    __builtin_va_end(list);
    return sum;
}

static Node *push(Node **top, Node *node, int *count) {
    node->next = __atomic_load_n(top, __ATOMIC_ACQUIRE);
    while (
        !__atomic_compare_exchange_n(top, &node->next, node, 1, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED))
        continue;
    __atomic_fetch_add(count, node->value, __ATOMIC_RELAXED);
    return __atomic_exchange_n(top, node, __ATOMIC_ACQ_REL);
}

static Lanes mixed(const Lanes *left, Lanes right) {
    return __builtin_shufflevector(*left * right, (Lanes)(*left > right), 3, 5, 0, 6);
}

/* The vectorizer makes vectors of pointers and reductions of these. */
static int gathered(const int **addresses, const int *items, int count) {
    int most = 0;
    for (int i = 0; i < count; i++)
        addresses[i] = items + i;
    for (int i = 0; i < count; i++)
        most = items[i] > most ? items[i] : most;
    return most + *addresses[count / 2];
}

static int interpret(const unsigned char *code) {
    static const void *const steps[] = {&&stop, &&add, &&shift};
    int value = 1;
    goto *steps[*code++];
add:
    value += 3;
    goto *steps[*code++];
shift:
    value <<= 2;
    goto *steps[*code++];
stop:
    return value;
}

static int through_memory(int count) {
    short items[count];
    __builtin_memset(items, 1, sizeof items);
    __asm__ volatile("" : "+m"(items[1]) : "m"(first));
    return items[count - 1];
}

static const struct Table {
    int (*walk)(const Node *);
    Large (*scaled)(Large, int);
    unsigned (*punned)(Cell *, float);
    double (*total)(const char *, ...);
    Node *(*push)(Node **, Node *, int *);
    Lanes (*mixed)(const Lanes *, Lanes);
    int (*gathered)(const int **, const int *, int);
    int (*interpret)(const unsigned char *);
    int (*through_memory)(int);
} table = {walk, scaled, punned, total, push, mixed, gathered, interpret, through_memory};

static void test(const void *functions) {
    const struct Table *other = functions;
    Large large = other->scaled((Large){{1, 2, 3, 4, 5}, 0}, 5);
    Cell cell = {.text = names[1]};
    printf("%ld %s %s\n", large.words[3], large.name, cell.text);
    printf("%d %x\n", other->walk(&first), other->punned(&cell, 1.5F));
    printf("%g\n", other->total("dpl", 0.5, inner[1], large));

    Node nodes[] = {{0, 4, twice}, {0, 7, negated}}, *top = &last;
    int count = 0;
    other->push(&top, nodes, &count);
    int sum = other->walk(other->push(&top, nodes + 1, &count));
    printf("%d %d\n", sum, count);

    Lanes left = {1, 2, 3, 4}, lanes = other->mixed(&left, (Lanes){4, 1, 5, 2});
    printf("%d %d %d %d\n", lanes[0], lanes[1], lanes[2], lanes[3]);
    int items[40];
    const int *addresses[40];
    for (int i = 0; i < 40; i++)
        items[i] = i * 37 % 41;
    printf("%d\n", other->gathered(addresses, items, 40));
    printf("%d %d\n", other->interpret((const unsigned char *)"\1\2\1"), other->through_memory(3));
}

REGISTER(test, table)
