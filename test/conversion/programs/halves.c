/* One program in two modules, which -DHALF=1 and -DHALF=2 select. Each uses what they share at
 * other types than the other does. */
int printf(const char *format, ...);

typedef struct Item {
    const struct Item *next;
    long weights[4];
    long (*weigh)(const struct Item *);
} Item;

extern const Item *newest;
extern long limits[];
Item linked(Item item, const Item *next);
long heaviest(const Item *item);
const void *largest(const void *items, int count, int size,
                    int (*less)(const void *, const void *));

#if HALF == 1
const Item *newest;
long limits[3] = {5, 50, 500};

Item linked(Item item, const Item *next) {
    item.next = newest = next;
    item.weigh = heaviest;
    return item;
}

const void *largest(const void *items, int count, int size,
                    int (*less)(const void *, const void *)) {
    const char *best = items;
    for (const char *at = best; count--; at += size)
        best = less(best, at) ? at : best;
    return best;
}
#else
static int is_less(const void *left, const void *right) {
    return *(const long *)left < *(const long *)right;
}

long heaviest(const Item *item) {
    return *(const long *)largest(item->weights, 4, sizeof(long), is_less);
}

int main(void) {
    Item first = linked((Item){0, {3, 9, 4, 1}, 0}, 0);
    Item second = linked((Item){0, {20, 10, limits[1], 30}, 0}, &first);
    for (const Item *item = &second; item; item = item->next)
        printf("%ld %d\n", item->weigh(item), item == newest);
    return 0;
}
#endif
