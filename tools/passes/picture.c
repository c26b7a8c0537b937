/* Writes DOT. A function is a cluster and a block a box. Nodes are numbered, so the user's text
 * occurs only in labels, which are plain strings and never records or HTML. */
#include "tools/passes/picture.h"

#include "ir/compare/selection.h"
#include "ir/print/describe.h"
#include "tools/probes/show.h"
#include "tools/report/presenter.h"
#include "tools/report/table.h"
#include "tools/report/terminal.h"

#include <inttypes.h>
#include <sys/param.h>

enum { WIDEST_LINE = 100, WIDEST_EDGE_LABEL = 40 };

typedef struct {
    Buffer *out;
    const Module *m;
    bool names_only;
    Presenter presenter;
    Inventory inventory;
    Map probe_by_inst; /* its index in the inventory, plus one */
    const Diagnostics *findings;
    uint32_t next_finding;
    bool has_marked[SEVERITY_ERROR + 1]; /* in the label that is being written */
    Buffer line;                         /* of that label */
    Diagnostics words;
} Artist;

/* Adds Artist.line to a label, as a string of its own, since dot limits their length. */
static void end_line(Artist *artist, size_t width, const char *ending) {
    Buffer readable = {0}, clipped = {0}, *out = artist->out;
    add_readable(&readable, buffer_text(&artist->line), ESCAPE_UNPRINTABLE);
    add_elided(&clipped, buffer_text(&readable), width);
    buffer_add_char(out, '"');
    for (size_t i = 0; i < clipped.size; i++) {
        char c = clipped.bytes[i];
        if (c == '"' || c == '\\')
            buffer_add_char(out, '\\');
        buffer_add_char(out, c);
        if (c == '&') /* dot reads entities even in a plain string */
            buffer_add(out, "amp;");
    }
    buffer_format(out, "%s\"", ending);
    artist->line.size = 0;
    buffer_free(&readable);
    buffer_free(&clipped);
}

static void end_first_line(Artist *artist) {
    buffer_add(artist->out, "label=");
    end_line(artist, WIDEST_LINE, "\\l");
    memset(artist->has_marked, 0, sizeof artist->has_marked);
}

static void end_later_line(Artist *artist) {
    buffer_add(artist->out, "\n      + ");
    end_line(artist, WIDEST_LINE, "\\l");
}

static const Diagnostic *finding_before(const Artist *artist, Loc end) {
    const Diagnostic *findings = artist->findings->list.items;
    uint32_t next = artist->next_finding;
    return next < artist->findings->list.count && findings[next].at.loc < end ? &findings[next]
                                                                              : NULL;
}

static void mark_findings(Artist *artist, Loc end) {
    for (const Diagnostic *finding; (finding = finding_before(artist, end));
         artist->next_finding++) {
        buffer_format(&artist->line, "  ^ %s: %s [%s]", severity_name(finding->severity),
                      finding->message, rule_name(finding->rule));
        end_later_line(artist);
        artist->has_marked[finding->severity] = true;
    }
}

/* NULL if the label has no finding. */
static const char *marked_color(const Artist *artist) {
    if (artist->has_marked[SEVERITY_ERROR])
        return "mistyrose";
    return artist->has_marked[SEVERITY_WARNING] ? "lightyellow" : NULL;
}

static Loc end_of_line(const Artist *artist, Loc loc) {
    Text line = presenter_line(&artist->presenter, loc);
    return MAX(loc, (Loc)(line.bytes + line.size - artist->m->source->bytes));
}

/* The line of its last operand, since an invoke or a switch goes on for several. */
static Loc end_of_function(const Artist *artist, const Global *function) {
    const Module *m = artist->m;
    Loc last = m->blocks.items[function->blocks.first + function->blocks.count - 1].loc;
    if (function->insts.count) {
        const Inst *inst = &m->insts.items[function->insts.first + function->insts.count - 1];
        last = MAX(last, inst->loc);
        FOR_SPAN (i, inst->operands)
            last = MAX(last, m->operand_locs.items[i]);
    }
    return end_of_line(artist, last) + 1;
}

static void add_probe(Artist *artist, const Probe *probe) {
    buffer_add(&artist->line, probe->kind == PROBE_BLOCK ? "  probe " : "  call probe ");
    add_probe_origin(&artist->line, &artist->inventory, probe->id.guid);
    buffer_format(&artist->line, ":%" PRIu64 " %.4g%%", probe->id.index, probe->percent);
    end_later_line(artist);
}

/* As the user wrote its first line. `end` is where the next thing starts. */
static void add_instruction(Artist *artist, const Inst *inst, Loc end) {
    uint32_t entry = map_get(&artist->probe_by_inst, inst_value(artist->m, inst).id);
    const Probe *probe = entry ? &artist->inventory.probes.items[entry - 1] : NULL;
    bool is_told_otherwise =
        (probe && probe->kind == PROBE_BLOCK) || opcode_is_record(inst->opcode);
    bool is_shown = (!artist->names_only && !is_told_otherwise) || finding_before(artist, end);
    /* All but the last of the instructions that an upgrade made of one have no text of their own.
     */
    if (is_shown && inst->loc < end) {
        Loc stop = MIN(end, end_of_line(artist, inst->loc));
        buffer_add(&artist->line, "  ");
        buffer_add_text(&artist->line,
                        text_trim((Text){artist->m->source->bytes + inst->loc, stop - inst->loc}));
        end_later_line(artist);
    }
    if (probe)
        add_probe(artist, probe);
    mark_findings(artist, end);
}

static void add_block(Artist *artist, uint32_t index, Loc end) {
    const Module *m = artist->m;
    const Block *block = &m->blocks.items[index];
    buffer_format(artist->out, "    b%u [", index);
    name_spell(&artist->line, m, block->name);
    buffer_add_char(&artist->line, ':');
    end_first_line(artist);
    mark_findings(artist, block->insts.count ? m->insts.items[block->insts.first].loc : end);
    FOR_SPAN (i, block->insts) {
        bool is_last = i + 1 == block->insts.first + block->insts.count;
        add_instruction(artist, &m->insts.items[i], is_last ? end : m->insts.items[i + 1].loc);
    }
    if (marked_color(artist))
        buffer_format(artist->out, ", style=filled, fillcolor=%s", marked_color(artist));
    buffer_add(artist->out, "];\n");
}

/* Why the jump takes its edge of that number; empty if it has no choice. */
static const char *edge_role(Artist *artist, const Inst *jump, uint32_t edge) {
    const Module *m = artist->m;
    switch (jump->opcode) {
    case OP_BR:
        if (jump->operands.count == 1)
            return "";
        return edge ? "false" : "true";
    case OP_SWITCH:
        return edge ? describe_value(&artist->words, m, inst_operand(m, jump, edge)) : "default";
    case OP_INVOKE:
        return edge ? "unwind" : "normal";
    case OP_CALLBR:
        return edge ? "indirect" : "fallthrough";
    case OP_CATCHSWITCH: {
        const Block *target = value_block(m, inst_operand(m, jump, edge + 1));
        const Inst *pad = target ? block_first_after_phis(m, target) : NULL;
        return pad && pad->opcode == OP_CATCHPAD ? "catch" : "unwind";
    }
    case OP_CLEANUPRET:
        return "unwind";
    default:
        return "";
    }
}

/* The operands of its branch_weights that are the weights; none unless each edge has one. */
static Span weights_of(const Module *m, const Inst *jump, uint32_t edges) {
    const Attachment *profile = attachment_find(m, jump->attachments, ATTACH_PROF);
    const Node *node = profile ? md_node_of(m, profile->node, MD_TUPLE) : NULL;
    if (!node || !text_is(md_text(m, node_operand(m, node, 0)), "branch_weights"))
        return (Span){0};
    Span weights = node->operands;
    while (weights.count && !constant_is_integer(m, m->node_operands.items[weights.first]))
        weights = (Span){weights.first + 1, weights.count - 1};
    return weights.count == edges ? weights : (Span){0};
}

/* All the edges from one block to another. */
typedef struct {
    uint32_t target;
    Buffer roles;
    double weight;
} Arrow;

typedef VECTOR(Arrow) Arrows;

static Arrows gather_arrows(Artist *artist, const Inst *jump, Span weights) {
    const Module *m = artist->m;
    uint32_t edges = inst_successor_count(m, jump);
    Arrows arrows = {0};
    Map arrow_by_target = {0}; /* its index plus one */
    for (uint32_t edge = 0; edge < edges; edge++) {
        Value target = inst_operand(m, jump, jump->operands.count - edges + edge);
        if (!value_block(m, target))
            continue;
        uint32_t *entry = map_at(&arrow_by_target, target.id);
        if (!*entry) {
            vector_push(&arrows, (Arrow){.target = value_index(target)});
            *entry = arrows.count;
        }
        Arrow *arrow = &arrows.items[*entry - 1];
        buffer_format(&arrow->roles, "%s%s", arrow->roles.size ? ", " : "",
                      edge_role(artist, jump, edge));
        Value weight = weights.count ? m->node_operands.items[weights.first + edge] : NO_VALUE;
        arrow->weight += constant_is_integer(m, weight) ? (double)constant_unsigned(m, weight) : 0;
    }
    map_free(&arrow_by_target);
    return arrows;
}

static void add_edges(Artist *artist, uint32_t index) {
    const Module *m = artist->m;
    if (!m->blocks.items[index].insts.count)
        return;
    const Inst *jump = block_terminator(m, &m->blocks.items[index]);
    Span weights = weights_of(m, jump, inst_successor_count(m, jump));
    Arrows arrows = gather_arrows(artist, jump, weights);
    double total = 0;
    for (uint32_t i = 0; i < arrows.count; i++)
        total += arrows.items[i].weight;
    for (uint32_t i = 0; i < arrows.count; i++) {
        Arrow *arrow = &arrows.items[i];
        buffer_format(artist->out, "    b%u -> b%u", index, arrow->target);
        buffer_add_text(&artist->line, buffer_text(&arrow->roles));
        if (weights.count)
            buffer_format(&artist->line, ": %.0f (%.3g%%)", arrow->weight,
                          total > 0 ? 100 * arrow->weight / total : 0);
        if (artist->line.size) {
            bool unwinds = text_is(buffer_text(&arrow->roles), "unwind");
            buffer_add(artist->out, unwinds ? " [style=dashed, label=" : " [label=");
            end_line(artist, WIDEST_EDGE_LABEL, "");
            buffer_add_char(artist->out, ']');
        }
        buffer_add(artist->out, ";\n");
        buffer_free(&arrow->roles);
    }
    vector_free(&arrows);
}

static void add_function(Artist *artist, const Global *function) {
    const Module *m = artist->m;
    while (finding_before(artist, function->start_loc))
        artist->next_finding++;
    buffer_format(artist->out, "  subgraph cluster_%u {\n    ", function->blocks.first);
    buffer_add_char(&artist->line, '@');
    name_spell(&artist->line, m, function->name);
    end_first_line(artist);
    mark_findings(artist, m->blocks.items[function->blocks.first].loc);
    if (marked_color(artist))
        buffer_format(artist->out, "; bgcolor=%s", marked_color(artist));
    buffer_add(artist->out, ";\n");
    FOR_SPAN (i, function->blocks) {
        bool is_last = i + 1 == function->blocks.first + function->blocks.count;
        add_block(artist, i,
                  is_last ? end_of_function(artist, function) : m->blocks.items[i + 1].loc);
    }
    FOR_SPAN (i, function->blocks)
        add_edges(artist, i);
    buffer_add(artist->out, "  }\n");
}

static int by_place(const void *a, const void *b, void *m) {
    Loc left = value_loc(m, *(const Value *)a), right = value_loc(m, *(const Value *)b);
    return (left > right) - (left < right);
}

/* In the order of the text, which is that of the findings. */
static ValueVector select_functions(const Module *m, const char *glob) {
    ValueVector functions = {0};
    for (uint32_t i = 0; i < m->global_order.count; i++) {
        const Global *global = value_global(m, m->global_order.items[i]);
        if (global->blocks.count && glob_selects_function(glob, m, global))
            vector_push(&functions, m->global_order.items[i]);
    }
    if (functions.count)
        qsort_r(functions.items, functions.count, sizeof(Value), by_place, (void *)m);
    return functions;
}

uint32_t picture_draw(Buffer *out, const Module *m, const Diagnostics *findings,
                      PictureOptions options) {
    Artist artist = {.out = out,
                     .m = m,
                     .names_only = options.names_only,
                     .presenter = presenter_start(m->source, FORMAT_FULL, false, out),
                     .inventory = inventory_take(m),
                     .findings = findings};
    for (uint32_t i = 0; i < artist.inventory.probes.count; i++)
        *map_at(&artist.probe_by_inst, inst_value(m, artist.inventory.probes.items[i].inst).id) =
            i + 1;
    ValueVector functions = select_functions(m, options.functions);
    uint32_t count = functions.count;
    buffer_add(out, "digraph cfg {\n"
                    "  graph [fontname=monospace, fontsize=12, labeljust=l, color=gray];\n"
                    "  node [fontname=monospace, fontsize=10, shape=box];\n"
                    "  edge [fontname=monospace, fontsize=10];\n");
    for (uint32_t i = 0; i < count; i++)
        add_function(&artist, value_global(m, functions.items[i]));
    buffer_add(out, "}\n");
    vector_free(&functions);
    presenter_free(&artist.presenter);
    inventory_free(&artist.inventory);
    map_free(&artist.probe_by_inst);
    buffer_free(&artist.line);
    diagnostics_free(&artist.words);
    return count;
}
