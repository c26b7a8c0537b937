/* Builds the table of steps, and follows each step to its row in the tables of the language. */
#include "ir/transform/convert/steps.h"

#include "ir/intrinsics/intrinsic.h"
#include "ir/module.h"

const StepInfo step_table[STEP_COUNT] = {
#define ANY .tie = TIE_ANY
#define EACH(id) .tie = TIE_EACH, .row = EACH_##id
#define FEATURE(id) .tie = TIE_FEATURE, .row = FEATURE_##id
#define RULE(id) .tie = TIE_RULE, .row = FEATURE_##id
#define ATTRIBUTE(id) .tie = TIE_ATTRIBUTE, .row = ATTR_##id
#define FLAG(id) .tie = TIE_FLAG, .row = FLAG_BIT_##id
#define OPCODE(id) .tie = TIE_OPCODE, .row = OP_##id
#define TYPE(id) .tie = TIE_TYPE, .row = TYPE_##id
#define WORD(vocabulary, id) .tie = TIE_WORD, .group = WORDS_##vocabulary, .row = (id)
#define NODE(id) .tie = TIE_NODE, .row = MD_##id
#define FIELD(node, id) .tie = TIE_FIELD, .group = MD_##node, .row = DI_##node##_##id
#define KIND(id) .tie = TIE_KIND, .row = ATTACH_##id
#define MISSING .tie = TIE_MISSING
#define MISFIT .tie = TIE_MISFIT
#define OF_INTRINSIC(id, ...) .intrinsic = INTRINSIC_##id, __VA_ARGS__
#define HEADING(text)
#define STEP(id, kind, tied, thing, result)                                                        \
    {.action = ACTION_##kind, .what = (thing), .becomes = (result), tied},
#include "ir/transform/convert/steps.def"
};

Releases step_releases(Step step) {
    const StepInfo *info = &step_table[step];
    switch (info->tie) {
    case TIE_FEATURE:
    case TIE_RULE:
        return feature_releases((Feature)info->row);
    case TIE_ATTRIBUTE:
        return attr_table[info->row].releases;
    case TIE_FLAG:
        return flag_table[info->row].releases;
    case TIE_OPCODE:
        return opcode_table[info->row].releases;
    case TIE_TYPE:
        return type_kind_releases((TypeKind)info->row);
    case TIE_WORD:
        return word_of_value((Vocabulary)info->group, info->row)->releases;
    case TIE_NODE:
        return node_table[info->row].releases;
    case TIE_FIELD:
        return node_table[info->group].fields[info->row].releases;
    case TIE_KIND:
        return attachment_kind_releases((AttachmentKind)info->row);
    case TIE_MISSING:
        return intrinsic_releases((IntrinsicId){info->intrinsic});
    default:
        return (Releases)ALWAYS;
    }
}

bool step_applies(Step step, unsigned release) {
    Tie tie = step_table[step].tie;
    if (tie == TIE_ANY || tie == TIE_EACH || tie == TIE_MISFIT)
        return true;
    return releases_include(step_releases(step), release) == (tie == TIE_RULE);
}

Step step_for(Tie tie, uint32_t row, Step fallback) {
    for (Step step = 0; step < STEP_COUNT; step++)
        if (step_table[step].tie == tie && step_table[step].row == row)
            return step;
    return fallback;
}

const char *action_name(Action action) {
    static const char *const names[] = {[ACTION_RESPELT] = "respelt",
                                        [ACTION_DROPPED] = "dropped",
                                        [ACTION_WIDENED] = "widened",
                                        [ACTION_EXPANDED] = "expanded",
                                        [ACTION_REFUSED] = "refused"};
    return names[action];
}

static void describe_row(Buffer *out, const StepInfo *info) {
    switch (info->tie) {
    case TIE_ATTRIBUTE:
        buffer_add(out, attr_table[info->row].spelling);
        break;
    case TIE_FLAG:
        buffer_add(out, flag_table[info->row].spelling);
        break;
    case TIE_OPCODE:
        buffer_add(out, opcode_table[info->row].spelling);
        break;
    case TIE_NODE:
        buffer_format(out, "!%s", node_table[info->row].spelling);
        break;
    case TIE_FIELD:
        buffer_format(out, "%s:", node_table[info->group].fields[info->row].spelling);
        break;
    case TIE_KIND: /* a known kind needs no module */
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
