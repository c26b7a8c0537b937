/* Loops, a switch, structs, dead code and functions to inline, for the logs of logs.py. */
struct point {
    int x, y;
    double w[3];
};
struct pair {
    long a, b;
};
extern int puts(const char *);
extern void sink(struct point);
extern int printf(const char *, ...);
static int table[64];
int counter;
static int square(int x) {
    return x * x;
}
static struct pair make(long a) {
    return (struct pair){a, a + 1};
}
int sum(struct point *p, int n) {
    int s = 0;
    for (int i = 0; i < n; i++)
        s += square(p[i].x) + table[i & 63];
    return s;
}
int pick(int k, int (*f)(int)) {
    switch (k) {
    case 1:
        return f(k);
    case 2:
        puts("two");
        return 7;
    case 5:
        counter++;
    default:
        return (int)make(k).b;
    }
}
void copy(struct point *p) {
    struct point q = *p;
    if (0)
        puts("dead");
    q.x++;
    sink(q);
    for (int i = 0; i < 4; i++)
        table[i] = i;
}
int jump(int i) {
    static void *to[] = {&&a, &&b};
    goto *to[i & 1];
a:
    return 1;
b:
    return printf("%d", i);
}
