/* The access tags of type-based alias analysis, and the types that they lead through. LLVM reads
 * two formats, and tells them apart by the first operand of the access type:
 *
 *          type                                           tag
 *   old    name, {member, offset}...                      base, access, offset [, immutable]
 *   new    parent, size, name, {member, offset, size}...  base, access, offset, size [, immutable]
 *
 * An old scalar type is a name, its parent and perhaps the offset 0. */
#include "verify/metadata/metadata.h"

enum { TAG_BASE, TAG_ACCESS, TAG_OFFSET, TAG_SIZE };
enum { SCALAR_NAME, SCALAR_PARENT, SCALAR_OFFSET };
enum { NEW_PARENT, NEW_SIZE, NEW_NAME };
enum { MEMBER_TYPE, MEMBER_OFFSET, MEMBER_SIZE };

typedef struct {
    Verifier *v;
    const Module *m;
    bool is_new;
    uint32_t first_member, member_size, immutable_flag;
} Format;

static Format format_of(Verifier *v, const Node *access) {
    if (access && node_size(access) > NEW_NAME && node_child(v->m, access, NEW_PARENT))
        return (Format){v, v->m, true, NEW_NAME + 1, MEMBER_SIZE + 1, TAG_SIZE + 1};
    return (Format){v, v->m, false, SCALAR_NAME + 1, MEMBER_OFFSET + 1, TAG_OFFSET + 1};
}

static bool is_root(const Node *type) {
    return node_size(type) <= SCALAR_PARENT;
}

static bool is_name_and_parent(const Node *type) {
    return node_size(type) == SCALAR_PARENT + 1;
}

static bool has_scalar_shape(const Module *m, const Node *type) {
    bool has_zero_offset = node_size(type) == SCALAR_OFFSET + 1 &&
                           node_has_integer(m, type, SCALAR_OFFSET) &&
                           !node_integer(m, type, SCALAR_OFFSET);
    return (is_name_and_parent(type) || has_zero_offset) &&
           md_is_string(node_operand(m, type, SCALAR_NAME)) && node_child(m, type, SCALAR_PARENT);
}

/* Whether scalars lead from the type to a root. Each is taken for none until the root is met, which
 * also ends a circle. */
static bool is_scalar_type(Verifier *v, const Node *type) {
    const Module *m = v->m;
    const Node *end = type;
    bool is_scalar = false;
    while (!is_scalar && has_scalar_shape(m, end)) {
        uint32_t *answer = answer_slot(v, ASK_TBAA_SCALAR, end, 0);
        if (*answer != ANSWER_UNKNOWN) {
            is_scalar = *answer == ANSWER_YES;
            break;
        }
        *answer = ANSWER_NO;
        end = node_child(m, end, SCALAR_PARENT);
        is_scalar = is_root(end);
    }
    for (; is_scalar && type != end; type = node_child(m, type, SCALAR_PARENT))
        *answer_slot(v, ASK_TBAA_SCALAR, type, 0) = ANSWER_YES;
    return is_scalar;
}

static bool has_members(const Format *f, const Node *type) {
    return node_size(type) > f->first_member + MEMBER_OFFSET;
}

static TypeId offset_type(const Format *f, const Node *type, uint32_t member) {
    return value_type(f->m, node_operand(f->m, type, member + MEMBER_OFFSET));
}

static uint64_t member_offset(const Format *f, const Node *type, uint32_t member) {
    return node_integer(f->m, type, member + MEMBER_OFFSET);
}

static const char *member_fault(const Format *f, const Node *type, uint32_t at) {
    const Module *m = f->m;
    if (!node_child(m, type, at + MEMBER_TYPE) || !node_has_integer(m, type, at + MEMBER_OFFSET) ||
        (f->is_new && !node_has_integer(m, type, at + MEMBER_SIZE)))
        return f->is_new ? "has a member that is not a node, an offset and a size"
                         : "has a member that is not a node and an offset";
    if (offset_type(f, type, at).id != offset_type(f, type, f->first_member).id)
        return "has offsets of different types";
    if (at > f->first_member &&
        member_offset(f, type, at) < member_offset(f, type, at - f->member_size))
        return "has offsets that do not rise";
    return NULL;
}

static const char *type_fault(const Format *f, const Node *type) {
    if (is_name_and_parent(type))
        return is_scalar_type(f->v, type) ? NULL
                                          : "is not a name and a parent that leads to a root";
    if ((node_size(type) - f->first_member) % f->member_size)
        return "has the wrong number of operands";
    if (f->is_new && !node_has_integer(f->m, type, NEW_SIZE))
        return "lacks its size";
    if (!f->is_new && !md_is_string(node_operand(f->m, type, SCALAR_NAME)))
        return "does not start with its name";
    const char *fault = NULL;
    for (uint32_t at = f->first_member; !fault && at < node_size(type); at += f->member_size)
        fault = member_fault(f, type, at);
    return fault;
}

static bool check_type(const Format *f, const Node *type) {
    uint32_t answer = *answer_slot(f->v, ASK_TBAA_TYPE, type, f->is_new);
    if (answer == ANSWER_UNKNOWN) {
        const char *fault = type_fault(f, type);
        answer =
            node_require(f->v, !fault, type, "this TBAA type %s", fault) ? ANSWER_YES : ANSWER_NO;
        *answer_slot(f->v, ASK_TBAA_TYPE, type, f->is_new) = answer;
    }
    return answer == ANSWER_YES;
}

/* The member that holds `*offset`, which then counts from the member. NULL if there is none. */
static const Node *step_into(const Format *f, const Node *type, uint64_t *offset) {
    if (!has_members(f, type))
        return node_child(f->m, type, is_name_and_parent(type) ? SCALAR_PARENT : NEW_PARENT);
    uint32_t low = 0, high = (node_size(type) - f->first_member) / f->member_size;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (member_offset(f, type, f->first_member + middle * f->member_size) <= *offset)
            low = middle + 1;
        else
            high = middle;
    }
    if (!low)
        return NULL;
    uint32_t at = f->first_member + (low - 1) * f->member_size;
    *offset -= member_offset(f, type, at);
    return node_child(f->m, type, at + MEMBER_TYPE);
}

/* A point on the way from a tag's base type, through its access type, to a root. */
typedef struct {
    const Node *type;
    const Node *access; /* NULL once it is met */
    uint64_t offset;
} Step;

/* Once the offset is used up, the rest of the way is the same for many tags. The slot holds the
 * type of an offset with which the way on from here is known to be sound. */
static uint32_t *sound_way(const Format *f, Step step) {
    return answer_slot(f->v, f->is_new ? ASK_TBAA_NEW_PATH : ASK_TBAA_OLD_PATH, step.type,
                       step.access ? node_index(f->m, step.access) : 0);
}

static Step step_on(const Format *f, Step step) {
    if (step.type == step.access)
        step.access = NULL;
    step.type = step_into(f, step.type, &step.offset);
    return step;
}

static void remember_way(const Format *f, Step step, uint32_t length, TypeId offsets) {
    for (; length; length--, step = step_on(f, step))
        if (!step.offset)
            *sound_way(f, step) = offsets.id;
}

static const char *path_fault(const Format *f, const Node *tag) {
    const Module *m = f->m;
    TypeId offsets = value_type(m, node_operand(m, tag, TAG_OFFSET));
    Step start = {node_child(m, tag, TAG_BASE), node_child(m, tag, TAG_ACCESS),
                  node_integer(m, tag, TAG_OFFSET)};
    const Node *landmark =
        NULL; /* moves up after 1, 2, 4... steps, so that a circle comes back to it */
    uint32_t length = 0;
    for (Step step = start; !f->is_new || step.access; step = step_on(f, step), length++) {
        if (!step.type)
            return "has an offset before the first member of a type";
        if (is_root(step.type) && step.access)
            return "has an access type that its base type does not hold at that offset";
        if (is_root(step.type) || (!step.offset && *sound_way(f, step) == offsets.id))
            break;
        if (step.type == landmark)
            return "leads into a circle of types";
        if (!(length & (length - 1)))
            landmark = step.type;
        if (!check_type(f, step.type))
            return NULL;
        if (step.offset && (step.type == step.access || is_scalar_type(f->v, step.type)))
            return "has an offset that does not land on the start of a scalar";
        if (has_members(f, step.type) &&
            offset_type(f, step.type, f->first_member).id != offsets.id)
            return "has an offset of another type than the offsets in its base type";
    }
    remember_way(f, start, length, offsets);
    return NULL;
}

static const char *tag_fault(const Format *f, const Node *tag) {
    const Module *m = f->m;
    uint32_t flag = f->immutable_flag;
    if (node_size(tag) < flag || node_size(tag) > flag + 1 || !node_child(m, tag, TAG_BASE) ||
        !node_child(m, tag, TAG_ACCESS) || !node_has_integer(m, tag, TAG_OFFSET) ||
        (f->is_new && !node_has_integer(m, tag, TAG_SIZE)))
        return f->is_new ? "is not a base type, an access type, an offset and a size"
                         : "is not a base type, an access type and an offset";
    if (node_size(tag) > flag &&
        (!node_has_integer(m, tag, flag) || node_integer(m, tag, flag) > 1))
        return "has an immutability flag that is not 0 or 1";
    if (!f->is_new && !is_scalar_type(f->v, node_child(m, tag, TAG_ACCESS)))
        return "has an access type that is no scalar type";
    return path_fault(f, tag);
}

void check_tbaa_tag(Verifier *v, const Node *tag) {
    if (!is_first_asking(v, ASK_TBAA_TAG, tag, 0))
        return;
    Format format = format_of(v, node_child(v->m, tag, TAG_ACCESS));
    const char *fault = tag_fault(&format, tag);
    node_require(v, !fault, tag, "this node is used as a TBAA tag, but %s", fault);
}
