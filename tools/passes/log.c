/* Finds where each dump starts and ends. A dump starts with a banner, which may begin with `;` or
 * `#`. Nothing marks its end, and other output may follow, so a dump lasts as long as its lines are
 * what LLVM's printer could write next. */
#include "tools/passes/log.h"

#include "ir/support/source.h"
#include "ir/system/system.h"

#include <errno.h>

enum { READ_STEP = 256 * 1024 };

/* Returns the text before `separator`, or all of it. `rest` keeps what follows. */
static Text take_until(Text *rest, const char *separator) {
    const char *found = system_memmem(rest->bytes, rest->size, separator, strlen(separator));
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
    Banner banner = {BANNER_NONE, TEXT(""), TEXT(""), TEXT("")};
    if (!text_consume(&line, "; "))
        text_consume(&line, "# ");
    if (!text_consume(&line, "*** IR ") || !text_contains(line, " ***"))
        return banner;
    for (size_t i = 0; i < sizeof openings / sizeof *openings && !banner.kind; i++)
        if (text_consume(&line, openings[i].opening))
            banner.kind = openings[i].kind;
    banner.unit = take_until(&line, " ***");
    line = text_trim(line);
    if (text_consume(&line, "(function: ") && text_ends_with(line, ")"))
        banner.function = (Text){line.bytes, line.size - 1};
    if (text_ends_with(banner.unit, " omitted because no change") ||
        text_ends_with(banner.unit, " filtered out"))
        banner.kind = BANNER_REMARK;
    enum { LONGEST_PASS = 1024 }; /* it is repeated for each function of the dump */
    banner.pass = take_until(&banner.unit, " on ");
    banner.pass.size = MIN(banner.pass.size, LONGEST_PASS);
    return banner;
}

static void read_more(Log *log) {
    Buffer *window = &log->window;
    if (log->kept) {
        memmove(window->bytes, window->bytes + log->kept, window->size - log->kept);
        window->size -= log->kept;
        log->next -= log->kept;
        log->kept = 0;
    }
    if (window->size > SOURCE_SIZE_LIMIT - 2 * READ_STEP) {
        log->error = EFBIG;
        log->is_at_end = true;
        return;
    }
    ptrdiff_t got = system_read(log->fd, buffer_reserve(window, READ_STEP), READ_STEP);
    if (got > 0) {
        window->size += (size_t)got;
    } else {
        log->error = got ? errno : 0;
        log->is_at_end = true;
    }
}

/* LLVM 7 starts the dump of a module on the line of its banner. */
static Text without_module_id(Text line) {
    if (!text_starts_with(line, "*** IR "))
        return line;
    Text banner = text_before(line, "***; ModuleID = ");
    return banner.size < line.size ? (Text){line.bytes, banner.size + strlen("***")} : line;
}

/* The next line with its newline, which only the last and such a banner lack. Empty at the end. */
static Text peek_line(Log *log) {
    for (size_t searched = 0;; read_more(log)) {
        Text rest = text_drop(buffer_text(&log->window), log->next);
        const char *end = memchr(rest.bytes + searched, '\n', rest.size - searched);
        if (end)
            return without_module_id((Text){rest.bytes, (size_t)(end + 1 - rest.bytes)});
        if (log->is_at_end)
            return rest;
        searched = rest.size;
    }
}

static bool is_complete(Text line) {
    return line.bytes[line.size - 1] == '\n';
}

static void take_line(Log *log, Text line) {
    log->next += line.size;
    log->lines += is_complete(line);
}

static bool is_banner(Text line) {
    char first = *line.bytes;
    return (first == ';' || first == '*' || first == '#') && banner_read(line).kind;
}

static bool has_crash_words(Text text) {
    return text_contains(text, "PLEASE submit a bug report") ||
           text_contains(text, "Stack dump:") || text_contains(text, "LLVM ERROR: ");
}

/* The report of a crash may start in the middle of a line. In a comment or between quotes its words
 * are the program's own, unless the line ends within the quotes. */
static bool is_crash_report(Text line) {
    if (!has_crash_words(line) || is_banner(line))
        return false;
    for (Text rest = line; rest.bytes;) {
        Text outside = text_split(&rest, '"');
        if (has_crash_words(text_split(&outside, ';')))
            return true;
        if (outside.bytes || !rest.bytes)
            return false;
        text_split(&rest, '"');
    }
    return true;
}

/* A loop without a preheader, and a region, start with a block and no heading. */
static bool starts_block(Text line) {
    if (text_starts_with(line, "  "))
        return line.size > 2 && line.bytes[2] != ' ';
    if (text_consume(&line, "\""))
        text_split(&line, '"');
    Text label = text_split(&line, ':');
    if (!line.bytes || text_contains(label, " "))
        return false;
    line = text_trim(text_chomp(line));
    return !line.size || *line.bytes == ';';
}

static const char machine_heading[] = "# Machine code for function ";

typedef enum {
    LINE_FOREIGN,
    LINE_BLANK,
    LINE_COMMENT,
    LINE_LOOP,
    LINE_MODULE_ID,
    LINE_DEFINE,
    LINE_DECLARE,
    LINE_HEAD,    /* a line above the functions of a module */
    LINE_TRAILER, /* a line below them */
} LineKind;

static LineKind classify(Text line) {
    static const struct {
        const char *start;
        LineKind kind;
    } starts[] = {
        {"define ", LINE_DEFINE},
        {" (loop: ", LINE_BLANK}, /* -print-loop-func-scope writes it above the function */
        {"declare ", LINE_DECLARE},
        {"attributes #", LINE_TRAILER},
        {"; ModuleID = ", LINE_MODULE_ID},
        {"; Preheader:", LINE_LOOP},
        {"; Loop:", LINE_LOOP},
        {";", LINE_COMMENT},
        {"source_filename = ", LINE_HEAD},
        {"target triple = ", LINE_HEAD},
        {"target datalayout = ", LINE_HEAD},
        {"module asm", LINE_HEAD},
        {"uselistorder", LINE_HEAD},
    };
    switch (*line.bytes) {
    case '!':
    case '^':
        return text_contains(line, " = ") ? LINE_TRAILER : LINE_FOREIGN;
    case '@':
    case '%':
    case '$':
        return text_contains(line, " = ") ? LINE_HEAD : LINE_FOREIGN;
    default:
        for (size_t i = 0; i < COUNT_OF(starts); i++)
            if (text_starts_with(line, starts[i].start))
                return starts[i].kind;
        return text_chomp(line).size ? LINE_FOREIGN : LINE_BLANK;
    }
}

/* Offsets count from the start of the dump's text, since the window moves. */
typedef struct {
    Log *log;
    Dump *dump;
    size_t banner_size;
    uint32_t end, end_before; /* of the last whole entity, and of the one before it */
    DumpedDefinition comment; /* the line just above, if it is a comment */
    bool is_in_assembly;      /* the strings of `module asm` may be on indented lines */
} DumpScanner;

static uint32_t offset_of_next(const DumpScanner *scan) {
    return (uint32_t)(scan->log->next - scan->log->kept - scan->banner_size);
}

/* Returns false if the body has no end. */
static bool take_body(Log *log) {
    for (Text line; (line = peek_line(log)).size && !is_banner(line);) {
        take_line(log, line);
        if (*line.bytes == '}')
            return true;
    }
    return false;
}

static bool take_definition(DumpScanner *scan, Text line) {
    DumpedDefinition definition = scan->comment;
    if (!definition.line)
        definition = (DumpedDefinition){{offset_of_next(scan), 0}, scan->log->lines + 1};
    take_line(scan->log, line);
    if (!take_body(scan->log))
        return false;
    definition.text.count = offset_of_next(scan) - definition.text.first;
    vector_push(&scan->dump->definitions, definition);
    return true;
}

static bool continues_dump(const DumpScanner *scan, LineKind kind) {
    const Dump *dump = scan->dump;
    switch (kind) {
    case LINE_BLANK:
    case LINE_COMMENT:
        return true;
    case LINE_MODULE_ID:
        return dump->kind == DUMP_EMPTY;
    case LINE_DEFINE:
    case LINE_DECLARE:
        return !dump->has_trailer;
    case LINE_HEAD:
        return dump->kind == DUMP_MODULE && !dump->has_trailer;
    case LINE_TRAILER:
        return dump->kind == DUMP_MODULE;
    default:
        return false;
    }
}

/* Decides by its first line what a dump holds that shows no function and no module. */
static void take_other_dump(DumpScanner *scan, Text line, LineKind kind) {
    Dump *dump = scan->dump;
    if (text_starts_with(line, machine_heading)) {
        dump->kind = DUMP_MACHINE;
        take_line(scan->log, line);
        scan->end = offset_of_next(scan);
    } else if (kind == LINE_LOOP || starts_block(line)) {
        dump->kind = DUMP_LOOP;
    } else if (!is_crash_report(line) && !text_starts_with(line, "Printing <null> ")) {
        dump->kind = DUMP_UNKNOWN;
        scan->log->unread_line = scan->log->lines + 1;
    }
}

/* Takes one line, or one function. Returns false where the dump ends. */
static bool take_entity(DumpScanner *scan, Text line) {
    Dump *dump = scan->dump;
    LineKind kind = scan->is_in_assembly && *line.bytes == ' ' ? LINE_HEAD : classify(line);
    if (!is_complete(line))
        return false;
    if (!continues_dump(scan, kind)) {
        if (dump->kind == DUMP_EMPTY)
            take_other_dump(scan, line, kind);
        return false;
    }
    if (kind == LINE_MODULE_ID)
        dump->kind = DUMP_MODULE;
    else if (dump->kind == DUMP_EMPTY && (kind == LINE_DEFINE || kind == LINE_DECLARE))
        dump->kind = DUMP_FUNCTIONS;
    dump->has_trailer |= kind == LINE_TRAILER;
    scan->is_in_assembly = kind == LINE_HEAD && (*line.bytes == 'm' || *line.bytes == ' ');
    DumpedDefinition here = {{offset_of_next(scan), 0}, scan->log->lines + 1};
    if (kind == LINE_DEFINE)
        dump->is_cut_off = !take_definition(scan, line);
    else
        take_line(scan->log, line);
    scan->comment = kind == LINE_COMMENT ? here : (DumpedDefinition){0};
    if (kind > LINE_LOOP && !dump->is_cut_off) {
        scan->end_before = scan->end;
        scan->end = offset_of_next(scan);
    }
    return !dump->is_cut_off;
}

static Text scanned_text(const DumpScanner *scan, uint32_t first, uint32_t end) {
    const Log *log = scan->log;
    return (Text){buffer_text(&log->window).bytes + log->kept + scan->banner_size + first,
                  end - first};
}

/* Decides whether the dump is complete. */
static void check_end(DumpScanner *scan) {
    Dump *dump = scan->dump;
    Text next = peek_line(scan->log);
    bool ends_log = scan->log->next + next.size == scan->log->window.size;
    bool ends_in_line = next.size && !is_complete(next) && ends_log,
         is_empty = !next.size && !offset_of_next(scan);
    dump->is_last = !next.size || ends_in_line || is_crash_report(next);
    dump->is_cut_off |= ends_in_line || is_empty;
    Text last = scanned_text(scan, scan->end_before, scan->end);
    const char *above = last.size ? system_memrchr(last.bytes, '\n', last.size - 1) : NULL;
    if (dump->kind == DUMP_MODULE &&
        is_crash_report(text_drop(last, above ? (size_t)(above + 1 - last.bytes) : 0))) {
        scan->end = scan->end_before;
        dump->is_cut_off = true;
    }
}

/* Stops at a banner that has a dump, and returns false if there is none. A function among the
 * skipped lines shows that other output has interrupted the module before it. */
static bool find_banner(Log *log) {
    const Dump *last = &log->dump;
    bool may_be_interrupted = last->kind == DUMP_MODULE && !last->has_trailer && !last->is_last;
    for (uint32_t first = log->lines + 1; !log->unread_line;) {
        log->kept = log->next;
        Text line = peek_line(log);
        if (!line.size || (is_banner(line) && banner_read(line).kind != BANNER_REMARK))
            return line.size;
        may_be_interrupted &= !is_banner(line) && !text_starts_with(line, "; ModuleID = ");
        if (may_be_interrupted && text_starts_with(line, "define "))
            log->unread_line = first;
        if (!log->crash_line && *line.bytes != ' ' && is_crash_report(line))
            log->crash_line = log->lines + 1;
        take_line(log, line);
    }
    return false;
}

const Dump *log_next(Log *log) {
    if (!find_banner(log))
        return NULL;
    Dump *dump = &log->dump;
    *dump = (Dump){.line = log->lines + 1, .definitions = dump->definitions};
    dump->definitions.count = 0;
    Text line = peek_line(log);
    DumpScanner scan = {.log = log, .dump = dump, .banner_size = line.size};
    take_line(log, line);
    dump->text_line = log->lines + 1;
    while ((line = peek_line(log)).size && !is_banner(line) && take_entity(&scan, line))
        continue;
    check_end(&scan);
    dump->banner_line =
        text_chomp((Text){buffer_text(&log->window).bytes + log->kept, scan.banner_size});
    dump->banner = banner_read(dump->banner_line);
    dump->text = scanned_text(&scan, 0, scan.end);
    return log->error ? NULL : dump;
}

void log_free(Log *log) {
    buffer_free(&log->window);
    vector_free(&log->dump.definitions);
}

Text machine_function_name(const Dump *dump) {
    const char *heading =
        system_memmem(dump->text.bytes, dump->text.size, machine_heading, strlen(machine_heading));
    const char *name = heading + strlen(machine_heading), *end = dump->text.bytes + dump->text.size,
               *colon = system_memrchr(name, ':', (size_t)(end - name));
    return (Text){name, (size_t)((colon ? colon : end) - name)};
}

Text definition_name(Text definition) {
    if (text_starts_with(definition, ";"))
        text_split(&definition, '\n');
    bool is_quoted = false;
    for (; definition.size && (is_quoted || *definition.bytes != '@');
         definition = text_drop(definition, 1))
        is_quoted ^= *definition.bytes == '"';
    text_consume(&definition, "@");
    char end = text_consume(&definition, "\"") ? '"' : '(';
    return text_split(&definition, end);
}
