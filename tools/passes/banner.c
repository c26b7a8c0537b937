/* Reads banners. LLVM writes them as comments from release 18 on, but not for -print-changed or in
 * the code generator, where those above machine code start with `#`. */
#include "tools/passes/banner.h"

/* What stands before `separator`, or all if there is none. `rest` keeps what follows. */
static Text take_until(Text *rest, const char *separator) {
    const char *found = memmem(rest->bytes, rest->size, separator, strlen(separator));
    Text front = {rest->bytes, found ? (size_t)(found - rest->bytes) : rest->size};
    *rest = text_drop(*rest, found ? front.size + strlen(separator) : rest->size);
    return front;
}

Banner banner_read(Text line) {
    static const struct {
        const char *opening;
        BannerKind kind;
    } openings[] = {{"Dump After ", BANNER_AFTER},
                    {"Dump Before ", BANNER_BEFORE},
                    {"Dump At Start", BANNER_START},
                    {"Deleted After ", BANNER_REMARK},
                    {"Pass ", BANNER_REMARK}};
    Banner banner = {BANNER_NONE, TEXT(""), TEXT("")};
    if (!text_consume(&line, "; "))
        text_consume(&line, "# ");
    if (!text_consume(&line, "*** IR ") || !text_contains(line, " ***"))
        return banner;
    for (size_t i = 0; i < sizeof openings / sizeof *openings && !banner.kind; i++)
        if (text_consume(&line, openings[i].opening))
            banner.kind = openings[i].kind;
    banner.unit = take_until(&line, " ***");
    if (text_ends_with(banner.unit, " omitted because no change") ||
        text_ends_with(banner.unit, " filtered out"))
        banner.kind = BANNER_REMARK;
    banner.pass = take_until(&banner.unit, " on ");
    return banner;
}
