/* Correct calls of printf and scanf with every C type, to be compiled for many targets. */
typedef __SIZE_TYPE__ size_t;
int printf(const char *, ...);
int sscanf(const char *, const char *, ...);
int snprintf(char *, size_t, const char *, ...);

void print(char c, short s, int i, long l, long long ll, size_t z, float f, long double ld) {
    char text[8];
    printf("%c %hd %d %ld %lld %zu %f %p", c, s, i, l, ll, z, f, (void *)text);
    printf("%Lf %d %Lf %*.*Lg %lld", ld, i, ld, i, i, ld, ll);
    printf("%jd %td %lc", (__INTMAX_TYPE__)i, text + i - text, (__WINT_TYPE__)c);
    snprintf(text, sizeof text, "%Lf%n", ld, &i);
    sscanf(text, "%hhd %hd %d %ld %lld %zu %f %Lf", &c, &s, &i, &l, &ll, &z, &f, &ld);
}
