/* Builds the table of steps, and follows each step to its row in the tables of the language. */
#include "ir/transform/convert/steps.h"

#include "ir/intrinsics/intrinsic.h"

const StepInfo step_table[STEP_COUNT] = {
#define ANY .table = TABLE_ANY
#define EACH(id) .table = TABLE_EACH, .row = EACH_##id
#define FEATURE(id) .table = TABLE_FEATURE, .row = FEATURE_##id
#define RULE(id) .table = TABLE_RULE, .row = FEATURE_##id
#define ATTRIBUTE(id) .table = TABLE_ATTRIBUTE, .row = ATTR_##id
#define FLAG(id) .table = TABLE_FLAG, .row = FLAG_BIT_##id
#define OPCODE(id) .table = TABLE_OPCODE, .row = OP_##id
#define TYPE(id) .table = TABLE_TYPE, .row = TYPE_##id
#define WORD(vocabulary, id) .table = TABLE_WORD, .group = WORDS_##vocabulary, .row = (id)
#define NODE(id) .table = TABLE_NODE, .row = MD_##id
#define FIELD(node, id) .table = TABLE_FIELD, .group = MD_##node, .row = DI_##node##_##id
#define KIND(id) .table = TABLE_KIND, .row = ATTACH_##id
#define MISSING .table = TABLE_MISSING
#define MISMATCH .table = TABLE_SIGNATURE
#define OF_INTRINSIC(id, ...) .intrinsic = INTRINSIC_##id, __VA_ARGS__
#define HEADING(text)
#define STEP(id, kind, row_of_step, thing, result)                                                 \
    {.action = ACTION_##kind, .what = (thing), .becomes = (result), row_of_step},
#include "ir/transform/convert/steps.def"
};

Releases step_releases(Step step) {
    const StepInfo *info = &step_table[step];
    switch (info->table) {
    case TABLE_FEATURE:
    case TABLE_RULE:
        return feature_releases((Feature)info->row);
    case TABLE_ATTRIBUTE:
        return attr_table[info->row].releases;
    case TABLE_FLAG:
        return flag_table[info->row].releases;
    case TABLE_OPCODE:
        return opcode_table[info->row].releases;
    case TABLE_TYPE:
        return type_kind_releases((TypeKind)info->row);
    case TABLE_WORD:
        return word_of_value((Vocabulary)info->group, info->row)->releases;
    case TABLE_NODE:
        return node_table[info->row].releases;
    case TABLE_FIELD:
        return node_table[info->group].fields[info->row].releases;
    case TABLE_KIND:
        return attachment_kind_releases((AttachmentKind)info->row);
    case TABLE_MISSING:
        return intrinsic_releases((IntrinsicId){info->intrinsic});
    default:
        return (Releases)ALWAYS;
    }
}

bool step_applies(Step step, unsigned release) {
    StepTable table = step_table[step].table;
    if (table == TABLE_ANY || table == TABLE_EACH || table == TABLE_SIGNATURE)
        return true;
    return releases_include(step_releases(step), release) == (table == TABLE_RULE);
}

Step step_for(StepTable table, uint32_t row, Step fallback) {
    for (Step step = 0; step < STEP_COUNT; step++)
        if (step_table[step].table == table && step_table[step].row == row)
            return step;
    return fallback;
}

const char *action_name(Action action) {
    static const char *const names[] = {[ACTION_REWRITTEN] = "rewritten",
                                        [ACTION_DROPPED] = "dropped",
                                        [ACTION_WIDENED] = "widened",
                                        [ACTION_EXPANDED] = "expanded",
                                        [ACTION_REFUSED] = "refused"};
    return names[action];
}

static void describe_row(Buffer *out, const StepInfo *info) {
    switch (info->table) {
    case TABLE_ATTRIBUTE:
        buffer_add(out, attr_table[info->row].spelling);
        break;
    case TABLE_FLAG:
        buffer_add(out, flag_table[info->row].spelling);
        break;
    case TABLE_OPCODE:
        buffer_add(out, opcode_table[info->row].spelling);
        break;
    case TABLE_NODE:
        buffer_format(out, "!%s", node_table[info->row].spelling);
        break;
    case TABLE_FIELD:
        buffer_format(out, "%s:", node_table[info->group].fields[info->row].spelling);
        break;
    case TABLE_KIND: /* a known kind needs no module */
        buffer_add_char(out, '!');
        buffer_add_text(out, attachment_kind_name(NULL, info->row));
        break;
    default:
        buffer_add(out, "llvm.");
        buffer_add_text(out, intrinsic_name((IntrinsicId){info->intrinsic}));
    }
}

void step_describe(Buffer *out, Step step, const char *subject) {
    const StepInfo *info = &step_table[step];
    if (info->what) {
        buffer_add(out, info->what);
    } else {
        buffer_add_char(out, '\'');
        describe_row(out, info);
        buffer_add_char(out, '\'');
    }
    if (subject)
        buffer_format(out, " '%s'", subject);
}
