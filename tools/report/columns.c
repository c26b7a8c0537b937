/* Remembers the column at every few hundred bytes of a long line. */
#include "tools/report/columns.h"

#include "ir/support/utf8.h"

enum { STEP = 256 };

/* The start of the character that holds the first byte of a step. */
static Loc step_start(const char *bytes, Loc start, uint32_t step) {
    enum { KIND_MASK = 0xC0, CONTINUATION = 0x80 };
    Loc loc = start + step * STEP;
    for (Loc back = 0; step && back < UTF8_MAX_SIZE; back++)
        if ((bytes[loc - back] & KIND_MASK) != CONTINUATION)
            return loc - back;
    return loc;
}

uint32_t columns_before(Map *known, const char *bytes, Loc start, Loc loc, ColumnCounter *count) {
    uint32_t last = (loc - start) / STEP, step = last, columns = 0;
    while (step && !(columns = map_get(known, pair_key(start, step))))
        step--;
    Loc at = step_start(bytes, start, step);
    while (step++ < last) {
        Loc next = step_start(bytes, start, step);
        columns += (uint32_t)count((Text){bytes + at, next - at});
        *map_at(known, pair_key(start, step)) = columns;
        at = next;
    }
    return columns + (uint32_t)count((Text){bytes + at, loc - at});
}
