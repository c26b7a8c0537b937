/* A small stack machine with a hash table and a sort: loops, switches and pointers that walk. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PUSH, ADD, MUL, DUP, SWAP, JUMP_IF, STORE, LOAD, HALT };
typedef struct {
    unsigned char op;
    int argument;
} Step;
typedef struct {
    long stack[16], cells[4];
    int depth;
} Machine;
typedef struct {
    char key[12];
    int value;
} Entry;

static const Step factorial[] = {
    {PUSH, 1},  {STORE, 0}, {PUSH, 10}, {DUP}, {LOAD, 0},    {MUL},
    {STORE, 0}, {PUSH, -1}, {ADD},      {DUP}, {JUMP_IF, 3}, {HALT},
};
static Entry table[32];
static unsigned long state = 88172645463325252UL;

static unsigned long next_random(void) {
    state ^= state << 13;
    state ^= state >> 7;
    return state ^= state << 17;
}
static void push(Machine *m, long value) {
    m->stack[m->depth++] = value;
}
static long pop(Machine *m) {
    return m->stack[--m->depth];
}
static void swap(long *a, long *b) {
    long kept = *a;
    *a = *b;
    *b = kept;
}

long run(const Step *program) {
    Machine m;
    memset(&m, 0, sizeof m);
    for (const Step *step = program;; step++) {
        long a, b;
        switch (step->op) {
        case PUSH:
            push(&m, step->argument);
            break;
        case ADD:
            a = pop(&m);
            b = pop(&m);
            push(&m, a + b);
            break;
        case MUL:
            a = pop(&m);
            b = pop(&m);
            push(&m, a * b);
            break;
        case DUP:
            a = pop(&m);
            push(&m, a);
            push(&m, a);
            break;
        case SWAP:
            a = pop(&m);
            b = pop(&m);
            swap(&a, &b);
            push(&m, b);
            push(&m, a);
            break;
        case JUMP_IF:
            if (pop(&m))
                step = program + step->argument - 1;
            break;
        case STORE:
            m.cells[step->argument] = pop(&m);
            break;
        case LOAD:
            push(&m, m.cells[step->argument]);
            break;
        default:
            return m.cells[0];
        }
    }
}

Entry *find(const char *key) {
    unsigned hash = 5381;
    for (const char *c = key; *c; c++)
        hash = hash * 33 + (unsigned char)*c;
    for (;; hash++) {
        Entry *entry = &table[hash % 32];
        if (!entry->key[0])
            strncpy(entry->key, key, sizeof entry->key - 1);
        if (!strcmp(entry->key, key))
            return entry;
    }
}

void sort(long *low, long *high) {
    if (high - low < 2)
        return;
    long *split = low;
    for (long *at = low; at < high - 1; at++)
        if (*at < high[-1])
            swap(at, split++);
    swap(split, high - 1);
    sort(low, split);
    sort(split + 1, high);
}

int main(void) {
    long numbers[24];
    int matrix[3][3] = {{1, 2, 3}, {4, 5, 6}, {7, 8, 10}}, trace = 0;
    for (int i = 0; i < 24; i++)
        numbers[i] = (long)(next_random() % 100);
    sort(numbers, numbers + 24);
    for (int i = 0; i < 24; i++) {
        char key[12];
        sprintf(key, "k%ld", numbers[i] / 10);
        find(key)->value++;
    }
    for (int i = 0; i < 3; i++)
        trace += matrix[i][i];
    long *copy = calloc(24, sizeof *copy);
    if (!copy)
        abort();
    memcpy(copy, numbers, sizeof numbers);
    printf("%ld %ld %d %d\n", run(factorial), copy[23], find("k5")->value, trace);
    free(copy);
    return trace == 16 ? 0 : 1;
}
