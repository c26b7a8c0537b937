/* Finds where each dump ends. Nothing marks that, and other output may follow, so a dump lasts as
 * long as its lines are what LLVM's printer could write next. */
#include "tools/passes/log.h"

#include "ir/support/source.h"

#include <errno.h>
#include <unistd.h>

enum { READ_STEP = 256 * 1024 };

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
    ssize_t got = read(log->fd, buffer_reserve(window, READ_STEP), READ_STEP);
    if (got > 0) {
        window->size += (size_t)got;
    } else if (!got || errno != EINTR) {
        log->error = got ? errno : 0;
        log->is_at_end = true;
    }
}

/* The next line with its newline, which only the last may lack. Empty at the end. */
static Text peek_line(Log *log) {
    for (size_t searched = 0;; read_more(log)) {
        Text rest = text_drop(buffer_text(&log->window), log->next);
        const char *end = memchr(rest.bytes + searched, '\n', rest.size - searched);
        if (end)
            return (Text){rest.bytes, (size_t)(end + 1 - rest.bytes)};
        if (log->is_at_end)
            return rest;
        searched = rest.size;
    }
}

static void take_line(Log *log, Text line) {
    log->next += line.size;
    log->lines++;
}

static bool is_complete(Text line) {
    return line.bytes[line.size - 1] == '\n';
}

static Text without_end(Text line) {
    line.size -= text_ends_with(line, "\n");
    line.size -= text_ends_with(line, "\r");
    return line;
}

static bool is_banner(Text line) {
    char first = *line.bytes;
    return (first == ';' || first == '*' || first == '#') && banner_read(line).kind;
}

/* It may start in the middle of a line. */
static bool tells_of_crash(Text line) {
    return text_contains(line, "PLEASE submit a bug report") ||
           text_contains(line, "Stack dump:") || text_contains(line, "LLVM ERROR: ");
}

typedef enum {
    LINE_FOREIGN,
    LINE_BLANK,
    LINE_COMMENT,
    LINE_LOOP,
    LINE_MODULE_ID,
    LINE_DEFINE,
    LINE_DECLARE,
    LINE_HEAD,    /* what stands above the functions of a module */
    LINE_TRAILER, /* what stands below them */
} LineKind;

static LineKind classify(Text line) {
    static const struct {
        const char *start;
        LineKind kind;
    } starts[] = {
        {"define ", LINE_DEFINE},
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
        return without_end(line).size ? LINE_FOREIGN : LINE_BLANK;
    }
}

/* Offsets count from the start of the dump's text, since the window moves. */
typedef struct {
    Log *log;
    Dump *dump;
    size_t banner_size;
    uint32_t end, end_before; /* of the last whole entity, and of the one before it */
    Definition comment;       /* the line just above, if it is a comment */
    bool is_in_assembly;      /* the strings of `module asm` may stand on indented lines */
} Scan;

static uint32_t offset_of_next(const Scan *scan) {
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

static bool take_definition(Scan *scan, Text line) {
    Definition definition = scan->comment;
    if (!definition.line)
        definition = (Definition){{offset_of_next(scan), 0}, scan->log->lines + 1};
    take_line(scan->log, line);
    if (!take_body(scan->log))
        return false;
    definition.text.count = offset_of_next(scan) - definition.text.first;
    vector_push(&scan->dump->definitions, definition);
    return true;
}

static bool continues_dump(const Scan *scan, LineKind kind) {
    const Dump *dump = scan->dump;
    switch (kind) {
    case LINE_BLANK:
    case LINE_COMMENT:
        return true;
    case LINE_MODULE_ID:
        return dump->kind == DUMP_OTHER;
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

/* Takes one line, or one function. Returns false where the dump ends. */
static bool take_entity(Scan *scan, Text line) {
    Dump *dump = scan->dump;
    LineKind kind = scan->is_in_assembly && *line.bytes == ' ' ? LINE_HEAD : classify(line);
    if (dump->kind == DUMP_OTHER && kind == LINE_LOOP)
        dump->kind = DUMP_LOOP;
    if (!continues_dump(scan, kind) || !is_complete(line))
        return false;
    if (kind == LINE_MODULE_ID)
        dump->kind = DUMP_MODULE;
    else if (dump->kind == DUMP_OTHER && (kind == LINE_DEFINE || kind == LINE_DECLARE))
        dump->kind = DUMP_FUNCTIONS;
    dump->has_trailer |= kind == LINE_TRAILER;
    scan->is_in_assembly = kind == LINE_HEAD && (*line.bytes == 'm' || *line.bytes == ' ');
    Definition here = {{offset_of_next(scan), 0}, scan->log->lines + 1};
    if (kind == LINE_DEFINE)
        dump->is_cut_off = !take_definition(scan, line);
    else
        take_line(scan->log, line);
    scan->comment = kind == LINE_COMMENT ? here : (Definition){0};
    if (kind > LINE_LOOP && !dump->is_cut_off) {
        scan->end_before = scan->end;
        scan->end = offset_of_next(scan);
    }
    return !dump->is_cut_off;
}

static Text scanned_text(const Scan *scan, uint32_t first, uint32_t end) {
    const Log *log = scan->log;
    return (Text){buffer_text(&log->window).bytes + log->kept + scan->banner_size + first,
                  end - first};
}

/* Looks at what ended the dump. */
static void settle_end(Scan *scan) {
    Dump *dump = scan->dump;
    Text next = peek_line(scan->log);
    bool ends_in_line = next.size && !is_complete(next),
         is_empty = !next.size && !offset_of_next(scan);
    dump->is_last = !next.size || ends_in_line || tells_of_crash(next);
    dump->is_cut_off |= ends_in_line || is_empty;
    bool ends_in_function =
        dump->definitions.count && vector_last(&dump->definitions).text.first >= scan->end_before;
    if (!ends_in_function && tells_of_crash(scanned_text(scan, scan->end_before, scan->end))) {
        scan->end = scan->end_before;
        dump->is_cut_off = true;
    }
}

/* Stops at a banner that has a dump, and returns false if there is none. */
static bool find_banner(Log *log) {
    for (;;) {
        log->kept = log->next;
        Text line = peek_line(log);
        if (!line.size || (is_banner(line) && banner_read(line).kind != BANNER_REMARK))
            return line.size;
        take_line(log, line);
    }
}

const Dump *log_next(Log *log) {
    if (!find_banner(log))
        return NULL;
    Dump *dump = &log->dump;
    *dump = (Dump){.line = log->lines + 1, .definitions = dump->definitions};
    dump->definitions.count = 0;
    Text line = peek_line(log);
    Scan scan = {.log = log, .dump = dump, .banner_size = line.size};
    take_line(log, line);
    while ((line = peek_line(log)).size && !is_banner(line) && take_entity(&scan, line))
        continue;
    settle_end(&scan);
    dump->banner_line =
        without_end((Text){buffer_text(&log->window).bytes + log->kept, scan.banner_size});
    dump->banner = banner_read(dump->banner_line);
    dump->text = scanned_text(&scan, 0, scan.end);
    return log->error ? NULL : dump;
}

void log_free(Log *log) {
    buffer_free(&log->window);
    vector_free(&log->dump.definitions);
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
