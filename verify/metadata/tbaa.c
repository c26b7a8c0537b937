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
    TypeId offsets; /* the type of the tag's offset */
    bool is_new;
    uint32_t first_member, member_size, immutable_flag;
    uint32_t scale; /* which forest is meant: the number of bits in the offset */
} TbaaFormat;

static TbaaFormat format_of(Verifier *v, const Node *tag) {
    const Node *access = node_child(v->m, tag, TAG_ACCESS);
    TypeId offsets = value_type(v->m, node_operand(v->m, tag, TAG_OFFSET));
    if (access && node_size(access) > NEW_NAME && node_child(v->m, access, NEW_PARENT))
        return (TbaaFormat){v, v->m, offsets, true, NEW_NAME + 1, MEMBER_SIZE + 1, TAG_SIZE + 1, 0};
    return (TbaaFormat){v, v->m, offsets, false, SCALAR_NAME + 1, MEMBER_OFFSET + 1, TAG_OFFSET + 1,
                        0};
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
 * also ends a cycle. */
static bool is_scalar_type(Verifier *v, const Node *type) {
    const Module *m = v->m;
    const Node *end = type;
    bool is_scalar = false;
    while (!is_scalar && has_scalar_shape(m, end)) {
        uint32_t *answer = cache_slot(v, CACHE_TBAA_SCALAR, end, 0);
        if (*answer != CACHED_UNKNOWN) {
            is_scalar = *answer == CACHED_YES;
            break;
        }
        *answer = CACHED_NO;
        end = node_child(m, end, SCALAR_PARENT);
        is_scalar = is_root(end);
    }
    for (; is_scalar && type != end; type = node_child(m, type, SCALAR_PARENT))
        *cache_slot(v, CACHE_TBAA_SCALAR, type, 0) = CACHED_YES;
    return is_scalar;
}

static bool has_members(const TbaaFormat *f, const Node *type) {
    return node_size(type) > f->first_member + MEMBER_OFFSET;
}

static TypeId offset_type(const TbaaFormat *f, const Node *type, uint32_t member) {
    return value_type(f->m, node_operand(f->m, type, member + MEMBER_OFFSET));
}

static uint64_t member_offset(const TbaaFormat *f, const Node *type, uint32_t member) {
    return node_integer(f->m, type, member + MEMBER_OFFSET);
}

static const char *member_fault(const TbaaFormat *f, const Node *type, uint32_t at) {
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

static const char *type_fault(const TbaaFormat *f, const Node *type) {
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

/* Returns whether the type is sound. Where there may be no diagnostic, it is `only_asked`. */
static bool check_type(const TbaaFormat *f, const Node *type, bool only_asked) {
    enum { ANSWER_REPORTED = CACHED_NO + 1 };
    if (is_name_and_parent(type)) /* if it leads to no root, LLVM gives up without an error */
        return is_scalar_type(f->v, type);
    uint32_t answer = *cache_slot(f->v, CACHE_TBAA_TYPE, type, f->is_new);
    if (answer == CACHED_UNKNOWN || (answer == CACHED_NO && !only_asked)) {
        const char *fault = type_fault(f, type);
        answer = fault ? CACHED_NO : CACHED_YES;
        if (!node_require(f->v, !fault || only_asked, type, "this TBAA type %s", fault))
            answer = ANSWER_REPORTED;
        *cache_slot(f->v, CACHE_TBAA_TYPE, type, f->is_new) = answer;
    }
    return answer == CACHED_YES;
}

/* The operand at which the member that holds `offset` starts, or 0. The type has members. */
static uint32_t member_at(const TbaaFormat *f, const Node *type, uint64_t offset) {
    uint32_t count = (node_size(type) - f->first_member) / f->member_size;
    uint32_t low = LOWER_BOUND(
        i, count, member_offset(f, type, f->first_member + i * f->member_size) <= offset);
    return low ? f->first_member + (low - 1) * f->member_size : 0;
}

/* The member that holds `*offset`, which then counts from the member. NULL if there is none. */
static const Node *step_into(const TbaaFormat *f, const Node *type, uint64_t *offset) {
    if (is_name_and_parent(type))
        return node_child(f->m, type, SCALAR_PARENT);
    if (!has_members(f, type)) {
        /* LLVM reads the parent and size of such a type as a member and its offset. */
        *offset -= node_integer(f->m, type, NEW_SIZE);
        return node_child(f->m, type, NEW_PARENT);
    }
    uint32_t at = member_at(f, type, *offset);
    if (!at)
        return NULL;
    *offset -= member_offset(f, type, at);
    return node_child(f->m, type, at + MEMBER_TYPE);
}

static bool has_other_offsets(const TbaaFormat *f, const Node *type) {
    return has_members(f, type) && offset_type(f, type, f->first_member).id != f->offsets.id;
}

/* At offset 0 each sound type leads to one next type, so the types form a forest that all tags
 * share. A type's tree ends where a tag must look for itself: at a root, a fault or a circle. Each
 * type has its depth, from 1 at that end, and a jump towards it, of a length such that any type on
 * the way is a logarithmic number of jumps and steps away.
 *
 * Other offsets have a forest for each number of bits, or scale. There, the next type is the last
 * member that starts below the least offset of the scale. A later member leaves an offset of a
 * lower scale, so a tag changes forests at most 64 times. */

static uint64_t least_of_scale(const TbaaFormat *f) {
    return UINT64_C(1) << (f->scale - 1);
}

static const Node *next_type(const TbaaFormat *f, const Node *type) {
    uint64_t offset = 0;
    if (is_root(type) || !check_type(f, type, true) || has_other_offsets(f, type))
        return NULL;
    if (f->scale) {
        bool is_passed = !is_name_and_parent(type) && !is_scalar_type(f->v, type);
        offset = least_of_scale(f) - 1;
        return is_passed ? step_into(f, type, &offset) : NULL;
    }
    const Node *next = step_into(f, type, &offset);
    return offset ? NULL : next;
}

static uint32_t *forest_slot(const TbaaFormat *f, CacheKey key_kind, const Node *type) {
    uint32_t kind = key_kind + f->scale * (CACHE_TBAA_LEG + 1 - CACHE_TBAA_DEPTH);
    return cache_slot(f->v, (CacheKey)kind, type, f->offsets.id * 2 + f->is_new);
}

/* 0 if the type is not in the forest yet. */
static uint32_t depth_of(const TbaaFormat *f, const Node *type) {
    return *forest_slot(f, CACHE_TBAA_DEPTH, type);
}

static const Node *jump_of(const TbaaFormat *f, const Node *type) {
    return &f->m->nodes.items[*forest_slot(f, CACHE_TBAA_JUMP, type)];
}

/* Two jumps of one length that follow the step to `next` are joined with it into one. */
static const Node *jump_through(const TbaaFormat *f, const Node *next) {
    const Node *near = jump_of(f, next), *far = jump_of(f, near);
    bool are_equal = depth_of(f, next) - depth_of(f, near) == depth_of(f, near) - depth_of(f, far);
    return are_equal ? far : next;
}

/* What a step or a jump takes from an offset, and the greatest offset that goes that way. */
typedef struct {
    uint64_t distance, most;
} Leg;

static uint64_t saturated_sum(uint64_t a, uint64_t b) {
    return a + b < a ? UINT64_MAX : a + b;
}

static Leg join_legs(Leg first, Leg second) {
    return (Leg){saturated_sum(first.distance, second.distance),
                 MIN(first.most, saturated_sum(second.most, first.distance))};
}

static Leg leg_of_step(const TbaaFormat *f, const Node *type) {
    if (!has_members(f, type))
        return (Leg){node_integer(f->m, type, NEW_SIZE), UINT64_MAX};
    uint32_t at = member_at(f, type, least_of_scale(f) - 1), next = at + f->member_size;
    return (Leg){member_offset(f, type, at),
                 next < node_size(type) ? member_offset(f, type, next) - 1 : UINT64_MAX};
}

enum { KEPT_DISTANCE, KEPT_MOST, KEPT_RANKS, KEPT_COUNT };

/* What is kept about a jump. The pointer holds until a type is added to a forest. */
static uint64_t *kept_of_jump(const TbaaFormat *f, const Node *type) {
    return f->v->tbaa_legs.items + *forest_slot(f, CACHE_TBAA_LEG, type);
}

static Leg leg_of_jump(const TbaaFormat *f, const Node *type) {
    const uint64_t *kept = kept_of_jump(f, type);
    return (Leg){kept[KEPT_DISTANCE], kept[KEPT_MOST]};
}

/* `next` is NULL at the end of a tree, where the jump stays in place. */
static void measure_jump(const TbaaFormat *f, const Node *type, const Node *next) {
    Leg leg = next && f->scale ? leg_of_step(f, type) : (Leg){0, UINT64_MAX};
    if (next && jump_of(f, type) != next)
        leg = join_legs(join_legs(leg, leg_of_jump(f, next)), leg_of_jump(f, jump_of(f, next)));
    *forest_slot(f, CACHE_TBAA_LEG, type) = f->v->tbaa_legs.count;
    uint64_t kept[KEPT_COUNT] = {[KEPT_DISTANCE] = leg.distance, [KEPT_MOST] = leg.most};
    (void)vector_append(&f->v->tbaa_legs, kept, KEPT_COUNT);
}

static void add_to_forest(const TbaaFormat *f, const Node *type) {
    const Module *m = f->m;
    IndexVector path = {0};
    for (; type && !*forest_slot(f, CACHE_TBAA_JUMP, type); type = next_type(f, type)) {
        *forest_slot(f, CACHE_TBAA_JUMP, type) = node_index(m, type);
        vector_push(&path, node_index(m, type));
    }
    for (const Node *next = type; path.count; next = type) {
        type = &m->nodes.items[vector_pop(&path)];
        uint32_t depth = next ? depth_of(f, next) : 0;
        uint32_t jump = node_index(m, depth ? jump_through(f, next) : type);
        *forest_slot(f, CACHE_TBAA_JUMP, type) = jump;
        *forest_slot(f, CACHE_TBAA_DEPTH, type) = depth + 1;
        measure_jump(f, type, depth ? next : NULL);
    }
    vector_free(&path);
}

static const Node *climb_to(const TbaaFormat *f, const Node *type, uint32_t depth) {
    while (depth_of(f, type) > depth)
        type = depth_of(f, jump_of(f, type)) >= depth ? jump_of(f, type) : next_type(f, type);
    return type;
}

/* Whether `other` lies on the way from the type to the end of its tree. */
static bool leads_to(const TbaaFormat *f, const Node *type, const Node *other) {
    return depth_of(f, other) && climb_to(f, type, depth_of(f, other)) == other;
}

/* Skips to the access type if that lies on the way, and else to the end of the tree. It stops short
 * at a type that the tag has already `met`. */
static const Node *skip_sound_types(const TbaaFormat *f, const Node *type, const Node *access,
                                    const Map *met) {
    add_to_forest(f, type);
    const Node *goal = access && leads_to(f, type, access) ? access : climb_to(f, type, 1);
    for (uint32_t i = 0; i < met->entries.count; i++) {
        const Node *earlier = &f->m->nodes.items[met->entries.items[i].key];
        if (depth_of(f, earlier) > depth_of(f, goal) && leads_to(f, type, earlier))
            return earlier;
    }
    return goal;
}

static bool takes_leg(Leg leg, uint64_t offset) {
    return offset <= leg.most && offset > leg.distance;
}

/* Any forest gives the right result. Those of the first and the last members are tried first,
 * because they are usually the only ones needed. */
static uint32_t scale_to_try(uint32_t attempt, uint64_t offset) {
    enum { FIRST_MEMBERS = 1, LAST_MEMBERS = 64 };
    uint32_t own = LAST_MEMBERS - (uint32_t)__builtin_clzll(offset);
    return attempt > 1 ? own : attempt ? LAST_MEMBERS : FIRST_MEMBERS;
}

/* Goes along a forest as far as the offset follows it and stays above 0. It does not pass the
 * access type. */
static const Node *skip_outer_types(TbaaFormat f, const Node *type, const Node *access,
                                    uint64_t *offset) {
    add_to_forest(&f, type);
    uint32_t stop = access && depth_of(&f, access) <= depth_of(&f, type) ? depth_of(&f, access) : 0;
    while (depth_of(&f, type) > MAX(stop, 1)) {
        Leg leg = leg_of_jump(&f, type);
        bool jumps = takes_leg(leg, *offset) && depth_of(&f, jump_of(&f, type)) >= stop;
        leg = jumps ? leg : leg_of_step(&f, type);
        if (!takes_leg(leg, *offset))
            break;
        *offset -= leg.distance;
        type = jumps ? jump_of(&f, type) : next_type(&f, type);
    }
    return type;
}

/* A tag must also notice that it comes back to a type that it has skipped. So each type has a rank,
 * its place in a postorder of the types, and each jump has the least and the greatest rank that it
 * passes. Two jumps are searched for a common type only where those ranges overlap. Without a
 * cycle, ranks fall along every path, and they never do. */

/* From 1. */
static uint32_t rank_of(Verifier *v, const Node *type) {
    typedef struct {
        const Node *type;
        uint32_t next; /* operand */
    } Frame;
    VECTOR(Frame) stack = {0};
    if (is_first_check(v, CACHE_TBAA_RANK, type, true))
        vector_push(&stack, (Frame){type, 0});
    while (stack.count) {
        Frame *top = &vector_last(&stack);
        if (is_root(top->type) || top->next == node_size(top->type)) {
            uint32_t *rank = cache_slot(v, CACHE_TBAA_RANK, vector_pop(&stack).type, false);
            *rank = v->node_cache.entries.count; /* which only grows */
            continue;
        }
        const Node *child = node_child(v->m, top->type, top->next++);
        if (child && is_first_check(v, CACHE_TBAA_RANK, child, true))
            vector_push(&stack, (Frame){child, 0});
    }
    vector_free(&stack);
    return *cache_slot(v, CACHE_TBAA_RANK, type, false);
}

/* One type, or all that its jump passes. The goal of the jump is not among them. */
typedef struct {
    const Node *type;
    uint32_t scale, least, most; /* the last two are ranks */
} TypePath;

enum { JUMP_PARTS = 3 };

static TypePath path_of_type(Verifier *v, const Node *type) {
    uint32_t rank = rank_of(v, type);
    return (TypePath){type, 0, rank, rank};
}

static TypePath path_of_jump(const TbaaFormat *f, const Node *type);

static void split_jump(const TbaaFormat *f, const Node *type, TypePath parts[JUMP_PARTS]) {
    const Node *next = next_type(f, type);
    parts[0] = path_of_type(f->v, type);
    parts[1] = path_of_jump(f, next);
    parts[2] = path_of_jump(f, jump_of(f, next));
}

static TypePath path_of_jump(const TbaaFormat *f, const Node *type) {
    enum { RANK_BITS = 32 };
    uint64_t *ranks = &kept_of_jump(f, type)[KEPT_RANKS];
    if (!*ranks) {
        TypePath parts[JUMP_PARTS];
        parts[0] = parts[1] = parts[2] = path_of_type(f->v, type);
        if (jump_of(f, type) != next_type(f, type))
            split_jump(f, type, parts);
        *ranks = pair_key(MIN(parts[0].least, MIN(parts[1].least, parts[2].least)),
                          MAX(parts[0].most, MAX(parts[1].most, parts[2].most)));
    }
    return (TypePath){type, f->scale, (uint32_t)(*ranks >> RANK_BITS), (uint32_t)*ranks};
}

/* The recursion is as deep as the logarithms of their lengths. */
static bool paths_meet(const TbaaFormat *f, TypePath a, TypePath b) {
    if (a.most < b.least || b.most < a.least)
        return false;
    if (a.most - a.least < b.most - b.least)
        return paths_meet(f, b, a);
    if (a.least == a.most)
        return true;
    TbaaFormat forest = *f;
    forest.scale = a.scale;
    TypePath parts[JUMP_PARTS];
    split_jump(&forest, a.type, parts);
    return paths_meet(f, parts[0], b) || paths_meet(f, parts[1], b) || paths_meet(f, parts[2], b);
}

/* Where a tag has been. It has paths only once it skips types at an offset above 0. */
typedef struct {
    Map met; /* the types that it has looked at */
    VECTOR(TypePath) paths;
    uint32_t least; /* of all their ranks */
    bool has_come_back;
} Trail;

static void trail_add(const TbaaFormat *f, Trail *trail, TypePath path) {
    for (uint32_t i = 0; path.most >= trail->least && i < trail->paths.count; i++)
        trail->has_come_back = trail->has_come_back || paths_meet(f, path, trail->paths.items[i]);
    trail->least = trail->paths.count ? MIN(trail->least, path.least) : path.least;
    vector_push(&trail->paths, path);
}

/* Adds the types of a forest from `type` on, and stops before `goal`. */
static void trail_add_skipped(const TbaaFormat *f, Trail *trail, const Node *type,
                              const Node *goal) {
    while (type != goal) {
        bool jumps = depth_of(f, jump_of(f, type)) >= depth_of(f, goal);
        trail_add(f, trail, jumps ? path_of_jump(f, type) : path_of_type(f->v, type));
        type = jumps ? jump_of(f, type) : next_type(f, type);
    }
}

/* Skips to the next type that the tag must look at. */
static const Node *skip_types(TbaaFormat f, Trail *trail, const Node *type, const Node *access,
                              uint64_t *offset) {
    enum { USUAL_DEPTH = 16 }; /* up to which single steps cost less than a forest */
    uint32_t depth = trail->met.entries.count;
    if (*offset && depth < USUAL_DEPTH)
        return type;
    for (uint32_t i = trail->paths.count; *offset && i < depth; i++)
        trail_add(&f, trail, path_of_type(f.v, &f.m->nodes.items[trail->met.entries.items[i].key]));
    f.scale = *offset ? scale_to_try(depth - USUAL_DEPTH, *offset) : 0;
    const Node *goal = *offset ? skip_outer_types(f, type, access, offset)
                               : skip_sound_types(&f, type, access, &trail->met);
    if (trail->paths.count) {
        trail_add_skipped(&f, trail, type, goal);
        trail_add(&f, trail, path_of_type(f.v, goal));
    }
    return goal;
}

/* Follows the offset from the base type through the access type; in the old format, on to a root.
 */
static const char *path_fault(const TbaaFormat *f, const Node *tag, Trail *trail) {
    const Module *m = f->m;
    const Node *type = node_child(m, tag, TAG_BASE);
    const Node *access = node_child(m, tag, TAG_ACCESS); /* NULL once it is met */
    uint64_t offset = node_integer(m, tag, TAG_OFFSET);
    for (; access || !f->is_new; type = step_into(f, type, &offset)) {
        if (!type)
            return "has an offset before the first member of a type";
        type = skip_types(*f, trail, type, access, &offset);
        if (trail->has_come_back ||
            (!is_root(type) && (*map_at(&trail->met, node_index(m, type)))++))
            return "leads into a cycle of types";
        if (is_root(type))
            return access ? "has an access type that its base type does not hold at that offset"
                          : NULL;
        if (!check_type(f, type, false))
            return NULL;
        if (offset && (type == access || is_scalar_type(f->v, type)))
            return "has an offset that does not land on the start of a scalar";
        if (has_other_offsets(f, type))
            return "has an offset of another type than the offsets in its base type";
        if (type == access)
            access = NULL;
    }
    return NULL;
}

static const char *tag_fault(const TbaaFormat *f, const Node *tag) {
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
    Trail trail = {0};
    const char *fault = path_fault(f, tag, &trail);
    map_free(&trail.met);
    vector_free(&trail.paths);
    return fault;
}

void check_tbaa_tag(Verifier *v, const Node *tag) {
    if (!is_first_check(v, CACHE_TBAA_TAG, tag, 0))
        return;
    /* A release that reads this form has upgraded it wherever it is read. */
    if (tbaa_tag_is_scalar(v->m, tag) && !require_feature_at(v, FEATURE_SCALAR_TBAA_TAG, tag->loc))
        return;
    TbaaFormat format = format_of(v, tag);
    const char *fault = tag_fault(&format, tag);
    node_require(v, !fault, tag, "this node is used as a TBAA tag, but %s", fault);
}

static uint32_t compute_struct_fields(Verifier *v, const Node *fields, uint32_t detail) {
    (void)detail;
    const Module *m = v->m;
    bool has_tag = false;
    if (!node_require(v, tbaa_struct_is_well_formed(m, fields), fields,
                      "this node is used as !tbaa.struct, which takes an offset, a size and a tag "
                      "or null for each field, in the order of the offsets"))
        return false;
    FOR_SPAN (i, fields->operands) {
        const Node *tag = md_node(m, m->node_operands.items[i]);
        if (tag)
            check_tbaa_tag(v, tag);
        has_tag |= tag != NULL;
    }
    return has_tag;
}

bool check_tbaa_struct(Verifier *v, const Node *fields) {
    return cached_result(v, CACHE_TBAA_STRUCT, fields, 0, compute_struct_fields);
}
