/* A file of bitcode as a whole: its wrapper, its top-level blocks, the choice of its release, and
 * the wording of the error that ends a reading. */
#include "parser/bitcode/reader.h"
#include "ir/transform/upgrade/upgrade.h"

#include <inttypes.h>
#include <stdio.h>

enum { MAGIC_SIZE = 4 };

bool source_is_bitcode(const Source *source) {
    return text_starts_with(source_whole(source), BITCODE_MAGIC) ||
           text_starts_with(source_whole(source), BITCODE_WRAPPER_MAGIC);
}

/* Errors */

static const char *describe_place(Reader *r) {
    const Stream *s = &r->stream;
    uint64_t bit = s->entry + (uint64_t)((const char *)s->bytes - r->m->source->bytes) * 8;
    const char *block = bitcode_block_name(s->block.id);
    if (!block)
        return diagnostics_format(&r->found, "at bit %" PRIu64, bit);
    if (!r->is_in_record)
        return diagnostics_format(&r->found, "at bit %" PRIu64 ", in the %s block", bit, block);
    const char *name = bitcode_record(s->block.id, r->code).name;
    if (s->block.id == BC_METADATA && r->code < BC_CODE_LIMIT && r->node_kinds[r->code])
        name = node_table[r->node_kinds[r->code]].spelling;
    return diagnostics_format(
        &r->found, "at bit %" PRIu64 ", in record %" PRIu64 "%s%s%s of the %s block", bit, r->code,
        name ? " (" : "", name ? name : "", name ? ")" : "", block);
}

/* The error is the last in Reader.found. */
static _Noreturn void stop(Reader *r, const char *verdict, const char *detail, ReleaseSet differing,
                           const char *help) {
    const char *producer = r->info->producer;
    Diagnostic *error =
        diagnostics_add_at(&r->found, range_between(0, 0), RULE_BITCODE,
                           "this bitcode%s%s%s %s %s: %s", *producer ? " from '" : "", producer,
                           *producer ? "'" : "", verdict, describe_place(r), detail);
    error->differing = differing;
    if (help)
        diagnostic_help(error, "%s", help);
    longjmp(r->on_failure, 1);
}

/* Keeps a message for as long as the reader lives, and frees it. */
static const char *kept(Reader *r, char *message) {
    const char *copy = diagnostics_format(&r->found, "%s", message);
    free(message);
    return copy;
}

void reader_damaged(Reader *r, const char *format, ...) {
    stop(r, "is damaged", kept(r, FORMATTED(format)), 0, NULL);
}

void reader_refuse(Reader *r, Releases releases, const char *format, ...) {
    const char *what = kept(r, FORMATTED(format));
    bool is_foreign = release_set_of(releases) && r->info->names_release;
    stop(r, "cannot be read",
         is_foreign ? diagnostics_format(&r->found, "LLVM %u does not have %s", r->m->release, what)
                    : diagnostics_format(&r->found, "llvet does not know %s", what),
         release_set_of(releases), "the producer's own llvm-dis can turn it into text");
}

void reader_refuse_record(Reader *r) {
    RecordInfo record = bitcode_record(r->stream.block.id, r->code);
    reader_refuse(r, record.name ? record.releases : (Releases)EXTENSION, "this record");
}

void reader_invalid(Reader *r) {
    for (uint32_t i = 0; i < r->found.list.count; i++) {
        const Diagnostic *fault = &r->found.list.items[i];
        if (fault->severity != SEVERITY_ERROR)
            continue;
        if (!r->is_in_record && fault->at.loc)
            r->stream.entry = (uint64_t)fault->at.loc * 8;
        stop(r, fault->rule == RULE_LLVM_VERSION ? "cannot be read" : "is damaged", fault->message,
             fault->differing, NULL);
    }
    reader_damaged(r, "it is not well formed");
}

/* The top level */

static uint32_t word_at_byte(Text text, size_t offset) {
    uint32_t word;
    memcpy(&word, text.bytes + offset, sizeof word);
    return word;
}

static void open_stream(Reader *r) {
    enum { OFFSET_AT = 8, SIZE_AT = 12, WRAPPER_SIZE = 20 };
    Text bytes = source_whole(r->m->source);
    Stream *s = &r->stream;
    s->bytes = (const uint8_t *)bytes.bytes;
    s->block.id = BC_BLOCK_LIMIT;
    if (text_starts_with(bytes, BITCODE_WRAPPER_MAGIC)) {
        uint32_t offset = word_at_byte(bytes, OFFSET_AT), size = word_at_byte(bytes, SIZE_AT);
        if (bytes.size < WRAPPER_SIZE || (uint64_t)offset + size > bytes.size)
            reader_damaged(r, "the file is shorter than its wrapper says");
        bytes = (Text){bytes.bytes + offset, size};
        s->bytes += offset;
    }
    if (!text_starts_with(bytes, BITCODE_MAGIC))
        reader_damaged(r, "the magic number is missing");
    s->size = (uint64_t)bytes.size * 8;
    s->at = (uint64_t)MAGIC_SIZE * 8;
}

/* Archives and object files pad what they hold. */
static bool only_padding_is_left(const Stream *s) {
    for (uint64_t i = s->at / 8; i < s->size / 8; i++)
        if (s->bytes[i] && s->bytes[i] != '\n')
            return false;
    return true;
}

static void read_identification(Reader *r) {
    if (r->code == BC_IDENTIFICATION_PRODUCER) {
        Text producer = take_text(r, operands_left(r));
        snprintf(r->info->producer, sizeof r->info->producer, "%.*s",
                 (int)MIN(producer.size, sizeof r->info->producer), producer.bytes);
    } else if (r->code != BC_IDENTIFICATION_EPOCH) {
        reader_refuse_record(r);
    } else if (take(r)) {
        reader_refuse(r, (Releases)EXTENSION, "an epoch other than 0");
    }
}

static void read_string_table(Reader *r) {
    if (r->code != BC_STRINGS_BLOB)
        reader_refuse_record(r);
    r->string_table = r->blob;
    r->blob = (Text){0};
}

/* Reads all but the module, which needs the string table that follows it. Returns where it is. */
static uint64_t survey(Reader *r) {
    Stream *s = &r->stream;
    uint64_t module_at = 0;
    open_stream(r);
    while (!only_padding_is_left(s)) {
        BitcodeBlock id = stream_top_block(r);
        if (module_at && (id == BC_MODULE || id == BC_IDENTIFICATION))
            stop(r, "cannot be read", "a second module starts here", 0,
                 "'llvm-modextract -b -n 0' writes the first one to a file of its own");
        if (id == BC_MODULE)
            module_at = s->entry;
        if (id == BC_IDENTIFICATION)
            stream_read_block(r, id, read_identification, NULL);
        else if (id == BC_STRINGS)
            stream_read_block(r, id, read_string_table, NULL);
        else if (id == BC_INFO)
            stream_read_info(r);
        else if (id == BC_MODULE || id == BC_SYMBOLS) /* which the module implies */
            stream_skip_block(r);
        else
            reader_damaged(r, "the %s block is outside the module", bitcode_block_name(id));
    }
    s->entry = s->at;
    if (!module_at)
        reader_damaged(r, "the file ends before its module");
    return module_at;
}

/* RELEASE_ANY unless it starts as "LLVM19.1.7" does. */
static unsigned release_of_producer(Text producer) {
    uint64_t release;
    bool is_known = text_consume(&producer, "LLVM") &&
                    text_take_number(&producer, RELEASE_NEWEST, &release) &&
                    release >= RELEASE_OLDEST && text_starts_with(producer, ".");
    return is_known ? (unsigned)release : RELEASE_ANY;
}

/* The reader's life */

static void index_tables(Reader *r) {
#define BLOCK(...)
#define RECORD(block, id, code, ...)                                                               \
    r->first_readers[BC_##block][code] = ((Releases)__VA_ARGS__).first;
#include "ir/bitcode/records.def"
    for (unsigned kind = 0; kind < ATTR_WORD_COUNT; kind++)
        r->attr_kinds[attr_codes[kind]] = (uint8_t)(kind + 1);
    for (unsigned kind = MD_EXPRESSION + 1; kind < NODE_KIND_COUNT; kind++)
        r->node_kinds[node_codes[kind]] = (uint8_t)kind;
    for (unsigned opcode = OP_BROKEN + 1; opcode < OPCODE_COUNT; opcode++) {
        OpcodeCode code = opcode_codes[opcode];
        bool is_float = opcode_table[opcode].operand_rule == OPERANDS_FLOATS;
        r->opcodes[code.record] = (uint8_t)opcode;
        if (code.record == BC_BODY_BINOP)
            r->operations[is_float ? ON_FLOATS : ON_INTEGERS][code.number] = (uint8_t)opcode;
        else if (code.record == BC_BODY_UNOP || code.record == BC_BODY_CAST)
            r->operations[is_float ? ON_ONE_FLOAT : ON_ANY_SOURCE][code.number] = (uint8_t)opcode;
    }
}

static void start_module(Reader *r, const Source *source, unsigned release) {
    module_free(r->m);
    r->m = module_create(source, release, RELEASE_NAMED);
    r->validator = (Validator){r->m, &r->found, &r->found, &r->has_failed, false};
}

static void reader_free(Reader *r) {
    void *arrays[] = {
        r->operands.items,
        r->text.bytes,
        r->types.items,
        r->type_depths.items,
        r->constant_depths.items,
        r->group_sets.items,
        r->lists.items,
        r->sections.items,
        r->collectors.items,
        r->bundle_tags.items,
        r->sync_scopes.items,
        r->kind_records.items,
        r->name_owners.items,
        r->values.items,
        r->metadata.items,
        r->bodies.items,
        r->pending.items,
        r->pending_operands.items,
        r->block_addresses.items,
        r->unresolved_nodes.items,
        r->body.insts.items,
        r->body.forward_uses.items,
        r->body.bundle_operands.items,
        r->members.items,
        r->parts.items,
        r->typed.items,
        r->attrs.items,
        r->sets.items,
        r->stack.items,
    };
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        free(arrays[i]);
    map_free(&r->forward_structs);
    map_free(&r->groups);
    map_free(&r->kinds);
    stream_free(&r->stream);
    diagnostics_free(&r->found);
    module_free(r->m);
    free(r);
}

/* `release` is for a producer that names none. */
static bool read_file(Reader *r, unsigned release) {
    if (setjmp(r->on_failure))
        return false;
    uint64_t module_at = survey(r);
    unsigned named = release_of_producer(text_of(r->info->producer));
    r->info->names_release = named != RELEASE_ANY;
    start_module(r, r->m->source, named == RELEASE_ANY ? release : named);
    r->stream.at = module_at;
    stream_top_block(r);
    read_module(r);
    validate_module(r->m, &r->found);
    require_valid(r, true);
    return true;
}

Module *bitcode_read(const Source *source, unsigned threads, BitcodeInfo *info,
                     Diagnostics *diagnostics) {
    enum { BUDGET_PER_BYTE = 8, LEAST_BUDGET = 1 << 20 };
    for (unsigned release = RELEASE_OLDEST;;) {
        Reader *r = memory_zeroed(1, sizeof *r);
        *info = (BitcodeInfo){0};
        r->info = info;
        r->budget = MIN((uint64_t)source->size * BUDGET_PER_BYTE + LEAST_BUDGET, VECTOR_LIMIT / 2);
        index_tables(r);
        start_module(r, source, release);
        if (read_file(r, release)) {
            Module *m = r->m;
            r->m = NULL;
            reader_free(r);
            upgrade_as_bitcode(m);
            upgrade_new_module(m, threads, diagnostics, 0);
            return m;
        }
        Diagnostic error = vector_pop(&r->found.list);
        reader_free(r);
        ReleaseSet later =
            info->names_release ? 0 : error.differing & ALL_RELEASES & ~0U << release << 1;
        if (!later) {
            vector_push(&diagnostics->list, error);
            return NULL;
        }
        diagnostic_free(&error);
        release = (unsigned)__builtin_ctz(later);
    }
}
