/* Structs by value, bit fields, unions, variable arguments, setjmp and the C library. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    short r, g, b;
} Color;
typedef struct {
    double x, y, z;
    long id;
} Body;
typedef struct {
    unsigned kind : 3, mark : 1, size : 20;
} Header;
typedef struct {
    char tag;
    long value;
} Padded;
typedef union {
    float real;
    uint32_t bits;
} Pun;
typedef struct Node {
    struct Node *next;
    int key;
    char name[];
} Node;

static const int primes[] = {2, 3, 5, 7, 11, 13};
static const char *const names[] = {"zero", "one", "two"};
static jmp_buf recovery;
static long total;
int counts[8];

Color brighten(Color c, short by) {
    c.r += by;
    c.g += by;
    c.b += by;
    return c;
}
Body advance(Body b, double t) {
    b.x += t;
    b.y += 2 * t;
    b.z -= t;
    return b;
}
double norm(Body b) {
    return b.x * b.x + b.y * b.y + b.z * b.z;
}
Padded padded(long value) {
    Padded p;
    p.tag = 'p';
    p.value = value;
    return p;
}
signed char clamp(signed char c, unsigned char most) {
    return c > most ? most : c;
}
__attribute__((const)) int square(int x) {
    return x * x;
}
__attribute__((pure)) int count_at(int i) {
    return counts[i & 7];
}
static void bump(int *counter) {
    *counter += 1;
    total++;
}
static int divide(int a, int b) {
    return b ? a / b : 0;
}
static void store_if(int *out, int value) {
    if (out)
        *out = value;
}
static _Noreturn void fail(const char *why) {
    puts(why);
    longjmp(recovery, 1);
}
static void require(const void *p) {
    if (!p)
        fail("missing");
}
static int first(const int *p) {
    require(p);
    return *p;
}
#if __has_feature(memory_sanitizer) /* which makes every result noundef */
void falls_off_the_end(int x) {
    total += x;
}
#else
int falls_off_the_end(int x) {
    total += x;
}
#endif

static long sum(int count, ...) {
    va_list list;
    va_start(list, count);
    long result = 0;
    while (count--)
        result += va_arg(list, long);
    va_end(list);
    return result;
}

static Node *push(Node *next, int key, const char *name) {
    Node *node = malloc(sizeof *node + strlen(name) + 1);
    if (!node)
        fail("no memory");
    node->next = next;
    node->key = key;
    strcpy(node->name, name);
    return node;
}

static int rows(int n) {
    int result = 0;
    for (int i = 1; i <= n; i++) {
        int row[i];
        for (int j = 0; j < i; j++)
            row[j] = primes[j % 6];
        result += row[i - 1];
    }
    return result;
}

static long aligned_sum(void) {
    char buffer[32] = {1, 2, 3};
    if ((uintptr_t)buffer % 8 == 0)
        return *(long *)buffer;
    return buffer[0];
}

static int late_start(int n) {
    int previous, result = 0;
    int *last = NULL;
    for (int i = 0; i < n; i++) {
        if (i)
            result += previous + *last;
        previous = i;
        last = &counts[i & 7];
    }
    return result;
}

int main(void) {
    Color c = brighten((Color){1, 2, 3}, 4);
    Body b = advance((Body){1, 2, 3, 4}, 0.5);
    Header h;
    h.kind = 2;
    h.size = 77;
    Pun pun = {1.5f};
    Padded p = padded(9), q = p;
    int calls = 0, parsed;
    double real;
    char text[32], word[8];
    for (int i = 0; i < 8; i++) {
        int local = square(i);
        bump(&local);
        counts[i] = local;
        bump(&calls);
    }
    store_if(NULL, 1);
    falls_off_the_end(3);
    snprintf(text, sizeof text, "%d %.2f %s", calls, 2.5f, names[1]);
    if (sscanf(text, "%d %lf %7s", &parsed, &real, word) != 3)
        return 1;
    memmove(text, text + 2, 8);
    Node *list = push(push(NULL, 1, "a"), 2, word);
    printf("%hd %f %u %x %ld %*d %.3s %zu\n", c.b, norm(b), h.size, pun.bits, q.value, 4, parsed,
           text, sizeof h);
    printf("%ld %d %d %d %ld %d\n", sum(2, 1L, 2L), rows(5), divide(4, 0), count_at(3),
           aligned_sum() & 1, clamp(9, 3));
    while (list) {
        Node *next = list->next;
        free(list);
        list = next;
    }
    int *volatile chosen = NULL;
    if (!setjmp(recovery)) {
        chosen = &calls;
        first(NULL);
    }
    return *chosen == 8 && late_start(4) > 0 ? 0 : 1;
}
