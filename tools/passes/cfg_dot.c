/* Writes DOT. A function is a cluster and a block a box. Nodes are numbered, so the user's text
 * occurs only in labels, which are plain strings and never records or HTML. */
#include "tools/passes/cfg_dot.h"

#include "ir/compare/compare.h"
#include "ir/print/describe.h"
#include "tools/probes/probes.h"
#include "tools/report/presenter.h"
#include "tools/report/table.h"
#include "tools/report/terminal.h"

#include <inttypes.h>

enum { WIDEST_LINE = 100, WIDEST_EDGE_LABEL = 40 };

typedef struct {
    Buffer *out;
    const Module *m;
    bool names_only;
    Presenter presenter;
    Inventory inventory;
    Map probe_by_inst; /* its index in the inventory, plus one */
    const Diagnostics *diagnostics;
    uint32_t next_diagnostic;
    bool has_marked[SEVERITY_ERROR + 1]; /* in the label that is being written */
    Buffer line;                         /* of that label */
    Diagnostics words;
} DotWriter;

/* Adds DotWriter.line to a label, as a string of its own, since dot limits their length. */
static void end_line(DotWriter *writer, size_t width, const char *ending) {
    Buffer readable = {0}, clipped = {0}, *out = writer->out;
    add_readable(&readable, buffer_text(&writer->line), ESCAPE_UNPRINTABLE);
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
    writer->line.size = 0;
    buffer_free(&readable);
    buffer_free(&clipped);
}

static void end_first_line(DotWriter *writer) {
    buffer_add(writer->out, "label=");
    end_line(writer, WIDEST_LINE, "\\l");
    memset(writer->has_marked, 0, sizeof writer->has_marked);
}

static void end_later_line(DotWriter *writer) {
    buffer_add(writer->out, "\n      + ");
    end_line(writer, WIDEST_LINE, "\\l");
}

static const Diagnostic *diagnostic_before(const DotWriter *writer, Loc end) {
    const Diagnostic *diagnostics = writer->diagnostics->list.items;
    uint32_t next = writer->next_diagnostic;
    return next < writer->diagnostics->list.count && diagnostics[next].at.loc < end
               ? &diagnostics[next]
               : NULL;
}

static void mark_diagnostics(DotWriter *writer, Loc end) {
    for (const Diagnostic *diagnostic; (diagnostic = diagnostic_before(writer, end));
         writer->next_diagnostic++) {
        buffer_format(&writer->line, "  ^ %s: %s [%s]", severity_name(diagnostic->severity),
                      diagnostic->message, rule_name(diagnostic->rule));
        end_later_line(writer);
        writer->has_marked[diagnostic->severity] = true;
    }
}

/* NULL if the label has no diagnostic. */
static const char *marked_color(const DotWriter *writer) {
    if (writer->has_marked[SEVERITY_ERROR])
        return "mistyrose";
    return writer->has_marked[SEVERITY_WARNING] ? "lightyellow" : NULL;
}

static Loc end_of_line(const DotWriter *writer, Loc loc) {
    Text line = presenter_line(&writer->presenter, loc);
    return MAX(loc, (Loc)(line.bytes + line.size - writer->m->source->bytes));
}

/* The line of its last operand, since an invoke or a switch goes on for several. */
static void add_probe(DotWriter *writer, const Probe *probe) {
    buffer_add(&writer->line, probe->kind == PROBE_BLOCK ? "  probe " : "  call probe ");
    add_probe_origin(&writer->line, &writer->inventory, probe->id.guid);
    buffer_format(&writer->line, ":%" PRIu64 " %.4g%%", probe->id.index, probe->percent);
    end_later_line(writer);
}

/* Shows the first line of the instruction as written. `end` is where the next one starts. */
static void add_instruction(DotWriter *writer, const Inst *inst, Loc end) {
    uint32_t entry = map_get(&writer->probe_by_inst, inst_value(writer->m, inst).id);
    const Probe *probe = entry ? &writer->inventory.probes.items[entry - 1] : NULL;
    bool is_hidden = (probe && probe->kind == PROBE_BLOCK) || opcode_is_record(inst->opcode);
    bool is_shown = (!writer->names_only && !is_hidden) || diagnostic_before(writer, end);
    /* All but the last of the instructions that an upgrade made of one have no text of their own.
     */
    if (is_shown && inst->loc < end) {
        Loc stop = MIN(end, end_of_line(writer, inst->loc));
        buffer_add(&writer->line, "  ");
        buffer_add_text(&writer->line,
                        text_trim((Text){writer->m->source->bytes + inst->loc, stop - inst->loc}));
        end_later_line(writer);
    }
    if (probe)
        add_probe(writer, probe);
    mark_diagnostics(writer, end);
}

static void add_block(DotWriter *writer, uint32_t index, Loc end) {
    const Module *m = writer->m;
    const Block *block = &m->blocks.items[index];
    buffer_format(writer->out, "    b%u [", index);
    name_spell(&writer->line, m, block->name);
    buffer_add_char(&writer->line, ':');
    end_first_line(writer);
    mark_diagnostics(writer, block->insts.count ? m->insts.items[block->insts.first].loc : end);
    FOR_SPAN (i, block->insts) {
        bool is_last = i + 1 == block->insts.first + block->insts.count;
        add_instruction(writer, &m->insts.items[i], is_last ? end : m->insts.items[i + 1].loc);
    }
    if (marked_color(writer))
        buffer_format(writer->out, ", style=filled, fillcolor=%s", marked_color(writer));
    buffer_add(writer->out, "];\n");
}

/* Returns the condition of an edge, or "" for an unconditional branch. */
static const char *edge_role(DotWriter *writer, const Inst *jump, uint32_t edge) {
    const Module *m = writer->m;
    switch (jump->opcode) {
    case OP_BR:
        if (jump->operands.count == 1)
            return "";
        return edge ? "false" : "true";
    case OP_SWITCH:
        return edge ? describe_value(&writer->words, m, inst_operand(m, jump, edge)) : "default";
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
    enum { MOST_WORDS = 2 }; /* its name, and "expected" */
    const Attachment *profile = attachment_find(m, jump->attachments, ATTACH_PROF);
    const Node *node = profile ? md_node_of(m, profile->node, MD_TUPLE) : NULL;
    if (!node || !text_is(md_text(m, node_operand(m, node, 0)), "branch_weights"))
        return (Span){0};
    Span weights = node->operands;
    while (weights.count && weights.count <= edges + MOST_WORDS &&
           !constant_is_integer(m, m->node_operands.items[weights.first]))
        weights = (Span){weights.first + 1, weights.count - 1};
    return weights.count == edges ? weights : (Span){0};
}

/* All the edges from one block to another. */
typedef struct {
    uint32_t target;
    Buffer roles;
    double weight;
} DotEdge;

typedef VECTOR(DotEdge) DotEdges;

static DotEdges merge_edges(DotWriter *writer, const Inst *jump, Span weights) {
    const Module *m = writer->m;
    uint32_t edges = inst_successor_count(m, jump);
    DotEdges arrows = {0};
    Map arrow_by_target = {0}; /* its index plus one */
    for (uint32_t edge = 0; edge < edges; edge++) {
        Value target = inst_operand(m, jump, jump->operands.count - edges + edge);
        if (!value_block(m, target))
            continue;
        uint32_t *entry = map_at(&arrow_by_target, target.id);
        if (!*entry) {
            vector_push(&arrows, (DotEdge){.target = value_index(target)});
            *entry = arrows.count;
        }
        DotEdge *arrow = &arrows.items[*entry - 1];
        buffer_format(&arrow->roles, "%s%s", arrow->roles.size ? ", " : "",
                      edge_role(writer, jump, edge));
        Value weight = weights.count ? m->node_operands.items[weights.first + edge] : NO_VALUE;
        arrow->weight += constant_is_integer(m, weight) ? (double)constant_unsigned(m, weight) : 0;
    }
    map_free(&arrow_by_target);
    return arrows;
}

static void add_edges(DotWriter *writer, uint32_t index) {
    const Module *m = writer->m;
    if (!m->blocks.items[index].insts.count)
        return;
    const Inst *jump = block_terminator(m, &m->blocks.items[index]);
    Span weights = weights_of(m, jump, inst_successor_count(m, jump));
    DotEdges arrows = merge_edges(writer, jump, weights);
    double total = 0;
    for (uint32_t i = 0; i < arrows.count; i++)
        total += arrows.items[i].weight;
    for (uint32_t i = 0; i < arrows.count; i++) {
        DotEdge *arrow = &arrows.items[i];
        buffer_format(writer->out, "    b%u -> b%u", index, arrow->target);
        buffer_add_text(&writer->line, buffer_text(&arrow->roles));
        if (weights.count)
            buffer_format(&writer->line, ": %.0f (%.3g%%)", arrow->weight,
                          total > 0 ? 100 * arrow->weight / total : 0);
        if (writer->line.size) {
            bool unwinds = text_is(buffer_text(&arrow->roles), "unwind");
            buffer_add(writer->out, unwinds ? " [style=dashed, label=" : " [label=");
            end_line(writer, WIDEST_EDGE_LABEL, "");
            buffer_add_char(writer->out, ']');
        }
        buffer_add(writer->out, ";\n");
        buffer_free(&arrow->roles);
    }
    vector_free(&arrows);
}

static void add_function(DotWriter *writer, const Global *function) {
    const Module *m = writer->m;
    while (diagnostic_before(writer, function->start_loc))
        writer->next_diagnostic++;
    buffer_format(writer->out, "  subgraph cluster_%u {\n    ", function->blocks.first);
    buffer_add_char(&writer->line, '@');
    name_spell(&writer->line, m, function->name);
    end_first_line(writer);
    if (demangle(&writer->line, name_text(m, function->name)))
        end_later_line(writer);
    writer->line.size = 0;
    mark_diagnostics(writer, m->blocks.items[function->blocks.first].loc);
    if (marked_color(writer))
        buffer_format(writer->out, "; bgcolor=%s", marked_color(writer));
    buffer_add(writer->out, ";\n");
    FOR_SPAN (i, function->blocks) {
        bool is_last = i + 1 == function->blocks.first + function->blocks.count;
        add_block(writer, i, is_last ? function->end_loc : m->blocks.items[i + 1].loc);
    }
    FOR_SPAN (i, function->blocks)
        add_edges(writer, i);
    buffer_add(writer->out, "  }\n");
}

/* In the order of the text, which is that of the diagnostics. */
static ValueVector select_functions(const Module *m, const char *glob) {
    ValueVector functions = {0};
    for (uint32_t i = 0; i < m->global_order.count; i++) {
        const Global *global = value_global(m, m->global_order.items[i]);
        if (global->blocks.count && glob_selects_function(glob, m, global))
            vector_push(&functions, m->global_order.items[i]);
    }
    if (functions.count)
        sort_items_with(functions.items, functions.count, sizeof(Value), value_compare_locs,
                        (void *)m);
    return functions;
}

uint32_t cfg_write_dot(Buffer *out, const Module *m, const Diagnostics *diagnostics,
                       DotOptions options) {
    DotWriter writer = {.out = out,
                        .m = m,
                        .names_only = options.names_only,
                        .presenter = presenter_start(m->source, FORMAT_FULL, false, out),
                        .inventory = inventory_take(m, NULL),
                        .diagnostics = diagnostics};
    for (uint32_t i = 0; i < writer.inventory.probes.count; i++)
        *map_at(&writer.probe_by_inst, inst_value(m, writer.inventory.probes.items[i].inst).id) =
            i + 1;
    ValueVector functions = select_functions(m, options.functions);
    uint32_t count = functions.count;
    buffer_add(out, "digraph cfg {\n"
                    "  graph [fontname=monospace, fontsize=12, labeljust=l, color=gray];\n"
                    "  node [fontname=monospace, fontsize=10, shape=box];\n"
                    "  edge [fontname=monospace, fontsize=10];\n");
    for (uint32_t i = 0; i < count; i++)
        add_function(&writer, value_global(m, functions.items[i]));
    buffer_add(out, "}\n");
    vector_free(&functions);
    presenter_free(&writer.presenter);
    inventory_free(&writer.inventory);
    map_free(&writer.probe_by_inst);
    buffer_free(&writer.line);
    diagnostics_free(&writer.words);
    return count;
}
