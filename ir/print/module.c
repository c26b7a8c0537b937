/* The module's sections in their order, cut into pieces that threads print side by side. */
#include "ir/print/printer.h"
#include "ir/support/parallel.h"
#include "ir/support/utf8.h"

static void print_header_line(Printer *p, const char *key, Text text) {
    if (text.size) {
        put(p, key);
        print_quoted(p, text);
        put_char(p, '\n');
    }
}

static void print_assembly_key(Printer *p, const char *key, StrId text, bool is_later) {
    if (text.id) {
        put_comma(p, is_later);
        put(p, key);
        print_quoted(p, string_get(p->m, text));
    }
}

static void print_assembly(Printer *p, const ModuleAsm *block) {
    bool has_keys = block->features.id || block->cpu.id,
         is_block = has_keys || printer_has(p, FEATURE_MODULE_ASM_BLOCK);
    if (is_block) {
        put(p, has_keys ? "module asm(" : "module asm");
        print_assembly_key(p, "target_features: ", block->features, false);
        print_assembly_key(p, "target_cpu: ", block->cpu, block->features.id);
        put(p, has_keys ? ")\n" : "\n");
    }
    for (Text rest = buffer_text(&block->code); rest.size;) {
        put(p, is_block ? "    " : "module asm ");
        print_quoted(p, text_split(&rest, '\n'));
        put_char(p, '\n');
    }
}

/* A line break in the name would end the comment, and a terminal would obey other controls. */
static void print_module_id(Printer *p) {
    put(p, "; ModuleID = '");
    for (Text rest = text_of(p->m->source->name); rest.size;) {
        CodePoint point = utf8_decode(rest);
        utf8proc_category_t category = utf8proc_category(point.code);
        bool is_escaped = point.code == UTF8_INVALID || category == UTF8PROC_CATEGORY_CC ||
                          category == UTF8PROC_CATEGORY_CF;
        for (size_t i = 0; i < point.size; i++)
            buffer_format(&p->out, is_escaped ? "\\%02X" : "%c", (unsigned char)rest.bytes[i]);
        rest = text_drop(rest, point.size);
    }
    put(p, "'\n");
}

static void print_header(Printer *p) {
    const Module *m = p->m;
    if (!m->is_fragment)
        print_module_id(p);
    print_header_line(p, "source_filename = ",
                      m->has_source_filename || m->is_fragment ? string_get(m, m->source_filename)
                                                               : text_of(m->source->name));
    print_header_line(p, "target datalayout = ", string_get(m, m->layout_string));
    print_header_line(p, "target triple = ", string_get(m, m->triple));
    for (uint32_t i = 0, printed = 0; i < m->assembly.count; i++) {
        if (m->assembly.items[i].code.size) {
            put(p, printed++ ? "" : "\n");
            print_assembly(p, &m->assembly.items[i]);
        }
    }
}

static void print_structs(Printer *p, bool named) {
    for (uint32_t i = 0; i < p->numbering->structs.count; i++) {
        TypeId id = p->numbering->structs.items[i];
        if (!name_string(type_get(p->m, id)->name).id == named)
            continue;
        print_type(p, id);
        put(p, " = type ");
        print_struct_body(p, type_get(p->m, id));
        put_char(p, '\n');
    }
}

static void print_comdat_once(Printer *p, ComdatId id, bool *printed) {
    const Comdat *comdat = &p->m->comdats.items[id.id];
    if (printed[id.id] || (p->m->is_fragment && !comdat->defined))
        return;
    printed[id.id] = true;
    put(p, "\n$");
    print_identifier(p, string_get(p->m, comdat->name));
    put(p, " = comdat ");
    put(p, word_in_release(WORDS_COMDAT, comdat->selection, p->release)->spelling);
    put_char(p, '\n');
}

static void print_comdats(Printer *p, GlobalKind kind, bool *printed) {
    for (uint32_t i = 0; i < p->m->global_order.count; i++) {
        const Global *global = value_global(p->m, p->m->global_order.items[i]);
        if (global->kind == kind && global->comdat.id)
            print_comdat_once(p, global->comdat, printed);
    }
}

static void print_opening(Printer *p, Span unused) {
    (void)unused;
    print_header(p);
    put(p, p->numbering->structs.count ? "\n" : "");
    print_structs(p, false);
    print_structs(p, true);
    bool *printed = memory_zeroed(p->m->comdats.count, sizeof *printed);
    print_comdats(p, GLOBAL_FUNCTION, printed);
    print_comdats(p, GLOBAL_VARIABLE, printed);
    for (uint32_t id = 1; p->m->is_fragment && id < p->m->comdats.count; id++)
        print_comdat_once(p, (ComdatId){id}, printed);
    free(printed);
}

static void print_globals(Printer *p, Span part) {
    const Value *order = p->numbering->global_order.items;
    FOR_SPAN (i, part) {
        const Global *global = value_global(p->m, order[i]);
        if (global->kind != GLOBAL_FUNCTION &&
            (!i || value_global(p->m, order[i - 1])->kind != global->kind))
            put_char(p, '\n');
        print_global(p, global);
        printer_may_spill(p);
    }
}

static void print_groups_and_names(Printer *p, Span unused) {
    (void)unused;
    if (p->m->is_fragment)
        print_groups_as_written(p);
    for (uint32_t i = 0; i < p->numbering->group_order.count; i++) {
        put_wrapped(p, i ? "attributes #" : "\nattributes #", i, " = {");
        print_attribute_set(p, (AttrSetId){p->numbering->group_order.items[i]}, ATTRS_IN_GROUP);
        put(p, " }\n");
        printer_may_spill(p);
    }
    for (uint32_t i = 0; i < p->m->named_metadata.count; i++) {
        put(p, i ? "" : "\n");
        print_named_metadata(p, &p->m->named_metadata.items[i]);
    }
}

static void print_nodes(Printer *p, Span part) {
    FOR_SPAN (i, part) {
        uint32_t id = p->numbering->node_order.items[i];
        const Node *node = &p->m->nodes.items[id];
        put(p, i ? "" : "\n");
        put_wrapped(p, "!", p->numbering->values[VALUE_NODE][id] - 1, " = ");
        if (node->flags & NODE_DISTINCT)
            put(p, "distinct ");
        print_node_body(p, node);
        put_char(p, '\n');
    }
}

static void print_summary_item(Printer *p, const SummaryItem *item) {
    if (item->key.id) {
        buffer_add_text(&p->out, string_get(p->m, item->key));
        put(p, item->prefixed ? " " : ": ");
    }
    if (item->kind == SUMMARY_WORD) {
        buffer_add_text(&p->out, string_get(p->m, item->text));
    } else if (item->kind == SUMMARY_STRING) {
        print_quoted(p, string_get(p->m, item->text));
    } else if (item->kind == SUMMARY_REFERENCE) {
        put_wrapped(p, "^", item->number, "");
    } else if (item->kind < SUMMARY_LIST) {
        put_wrapped(p, item->kind == SUMMARY_NEGATIVE ? "-" : "", item->number, "");
    } else {
        put_char(p, item->kind == SUMMARY_LIST ? '(' : '[');
        FOR_SPAN (i, item->items) {
            put_comma(p, i > item->items.first);
            print_summary_item(p, &p->m->summary_items.items[i]);
        }
        put_char(p, item->kind == SUMMARY_LIST ? ')' : ']');
    }
}

static void print_summary(Printer *p, Span part) {
    FOR_SPAN (i, part) {
        put(p, i ? "" : "\n");
        put_wrapped(p, "^", p->m->summary.items[i].number, " = ");
        print_summary_item(p, &p->m->summary.items[i].item);
        put_char(p, '\n');
    }
}

typedef struct {
    void (*print)(Printer *, Span);
    Span part;
    Buffer left; /* its text, if it was done before the earlier pieces were written */
} Piece;

typedef struct {
    VECTOR(Piece) pieces;
    Printer *printers; /* one for each worker */
    PrintSink *sink;
    void *context;
    Sequencer sequencer;
    bool started, stopped; /* accessed only by the task that is writing */
} PrintJob;

/* About as many lines as a piece should have: enough to outweigh the synchronization, few enough
 * for the cache.
 */
enum { PIECE_LINES = 2048 };

static void plan(PrintJob *job, const Module *m, const Numbering *n) {
    vector_push(&job->pieces, (Piece){.print = print_opening, .part = {0, 0}});
    for (uint32_t i = 0, lines = PIECE_LINES; i < n->global_order.count; i++) {
        if (lines >= PIECE_LINES) {
            vector_push(&job->pieces, (Piece){.print = print_globals, .part = {i, 0}});
            lines = 0;
        }
        vector_last(&job->pieces).part.count++;
        lines += 1 + value_global(m, n->global_order.items[i])->insts.count;
    }
    vector_push(&job->pieces, (Piece){.print = print_groups_and_names, .part = {0, 0}});
    for (uint32_t i = 0, count = n->node_order.count; i < count; i += PIECE_LINES)
        vector_push(&job->pieces,
                    (Piece){.print = print_nodes,
                            .part = {i, count - i < PIECE_LINES ? count - i : PIECE_LINES}});
    vector_push(&job->pieces, (Piece){.print = print_summary, .part = {0, m->summary.count}});
}

/* A printer at work on one piece. */
typedef struct {
    Printer printer; /* first, so that hand_over finds the rest */
    PrintJob *job;
    uint32_t task;
    bool has_turn;
} PieceWriter;

static void give_to_sink(PrintJob *job, const Buffer *piece) {
    Text text = buffer_text(piece);
    if (!job->started) /* a fragment may have no header for an empty line to follow */
        text_consume(&text, "\n");
    job->started |= piece->size != 0;
    job->stopped = job->stopped || !job->sink(job->context, text);
}

/* Gives the sink what has been printed, once all earlier pieces have gone. */
static void hand_over(Printer *p) {
    PieceWriter *writer = (PieceWriter *)p;
    PrintJob *job = writer->job;
    if (!writer->has_turn)
        sequencer_wait(&job->sequencer, writer->task);
    writer->has_turn = true;
    give_to_sink(job, &p->out);
    p->out.size = 0;
}

/* So that a long piece holds up no other thread. */
static bool leaves_text(PieceWriter *writer) {
    Buffer *out = &writer->printer.out, *left = &writer->job->pieces.items[writer->task].left;
    size_t capacity = out->capacity;
    *left = *out;
    if (!sequencer_delegate(&writer->job->sequencer, writer->task))
        return false;
    *out = (Buffer){.bytes = memory_allocate(capacity, 1), .capacity = capacity};
    return true;
}

static void finish_piece(PieceWriter *writer) {
    PrintJob *job = writer->job;
    if (leaves_text(writer))
        return;
    hand_over(&writer->printer);
    for (Piece *piece = &job->pieces.items[writer->task + 1]; sequencer_advance(&job->sequencer);
         piece++) {
        give_to_sink(job, &piece->left);
        buffer_free(&piece->left);
    }
}

static void print_piece(void *context, unsigned worker, uint32_t task) {
    PrintJob *job = context;
    /* A copy, so that two threads share no cache line. */
    PieceWriter writer = {.printer = job->printers[worker], .job = job, .task = task};
    job->pieces.items[task].print(&writer.printer, job->pieces.items[task].part);
    finish_piece(&writer);
    job->printers[worker] = writer.printer;
}

/* Each thread's printer starts as `model`. */
static bool print_in_pieces(Printer model, unsigned threads, PrintSink *sink, void *context) {
    enum { SMALL_MODULE_LINES = 4 * PIECE_LINES }; /* not worth a thread */
    const Module *m = model.m;
    Numbering numbering;
    if (m->globals.count + m->insts.count + m->nodes.count < SMALL_MODULE_LINES)
        threads = 1;
    numbering_build(&numbering, m, model.release, threads);
    PrintJob job = {.sink = sink, .context = context, .sequencer = SEQUENCER_INITIALIZER};
    plan(&job, m, &numbering);
    job.printers = memory_allocate(threads, sizeof *job.printers);
    model.numbering = &numbering;
    model.spill = hand_over;
    for (unsigned i = 0; i < threads; i++)
        job.printers[i] = model;
    parallel_run(threads, job.pieces.count, print_piece, &job);
    for (unsigned i = 0; i < threads; i++) {
        buffer_free(&job.printers[i].out);
        cfg_free(&job.printers[i].cfg);
    }
    free(job.printers);
    vector_free(&job.pieces);
    numbering_free(&numbering);
    return !job.stopped;
}

bool print_module(const Module *m, unsigned release, unsigned threads, PrintSink *sink,
                  void *context) {
    return print_in_pieces((Printer){.m = m, .release = release}, threads, sink, context);
}

static bool append_piece(void *buffer, Text piece) {
    buffer_add_text(buffer, piece);
    return true;
}

void print_module_to_buffer(const Module *m, Buffer *out) {
    print_module(m, m->release, 1, append_piece, out);
}
