/* The record of each specialised metadata node in each release, from the slots of md_fields.def. */
#include "ir/bitcode/format.h"

static const uint8_t field_slots[NODE_KIND_COUNT][NODE_MAX_FIELDS] = {
#define MD_NODE(...)
#define MD_FIELD(node, id, spelling, kind, presence, initial, shown, rank, refers, slot, ...)      \
    [MD_##node][DI_##node##_##id] = (slot),
#include "ir/language/md_fields.def"
};

enum { SLOT_ABSENT = SLOT_PTRAUTH + 1 };

/* The slots that hold no field, or hold one otherwise than its kind says. */
static const struct {
    uint8_t node, slot, field, encoding;
    Releases releases;
} exceptions[] = {
#define FIELD(node, id) MD_##node, 0, DI_##node##_##id
#define SLOT(node, slot, id) MD_##node, slot, DI_##node##_##id
#define SPARE(node, slot) MD_##node, slot, 0, SLOT_SPARE
    {FIELD(LOCATION, SCOPE), SLOT_ID, ALWAYS},
    {FIELD(LAYER, FILE), SLOT_ID, ALWAYS},
    {FIELD(LAYER, KIND), SLOT_ID, ALWAYS},
    {SPARE(GENERIC, 2), ALWAYS},
    {FIELD(SUBRANGE, LOWER_BOUND), SLOT_ROTATED, UNTIL(10)},
    {SLOT(ENUMERATOR, 1, VALUE), SLOT_ROTATED, UNTIL(10)},
    {FIELD(ENUMERATOR, VALUE), SLOT_ABSENT, UNTIL(10)},
    {SLOT(ENUMERATOR, 1, VALUE), SLOT_WIDTH, SINCE(11)},
    {FIELD(ENUMERATOR, VALUE), SLOT_WORDS, SINCE(11)},
    {FIELD(DERIVED_TYPE, DWARF_ADDRESS_SPACE), SLOT_PLUS_ONE, ALWAYS},
    {FIELD(DERIVED_TYPE, PTR_AUTH_KEY), SLOT_PTRAUTH, SINCE(19)},
    {FIELD(UNIT, LANGUAGE), SLOT_LANGUAGE, ALWAYS},
    {SPARE(UNIT, 11), ALWAYS},
    {FIELD(SUBPROGRAM, SP_FLAGS), SLOT_ABSENT, UNTIL(7)},
    {FIELD(SUBPROGRAM, IS_LOCAL), SLOT_ABSENT, SINCE(8)},
    {FIELD(SUBPROGRAM, IS_LOCAL), SLOT_SUBPROGRAM_FLAG, UNTIL(7)},
    {FIELD(SUBPROGRAM, IS_DEFINITION), SLOT_ABSENT, SINCE(8)},
    {FIELD(SUBPROGRAM, IS_DEFINITION), SLOT_SUBPROGRAM_FLAG, UNTIL(7)},
    {FIELD(SUBPROGRAM, IS_OPTIMIZED), SLOT_ABSENT, SINCE(8)},
    {FIELD(SUBPROGRAM, IS_OPTIMIZED), SLOT_SUBPROGRAM_FLAG, UNTIL(7)},
    {FIELD(SUBPROGRAM, VIRTUALITY), SLOT_ABSENT, SINCE(8)},
    {FIELD(SUBPROGRAM, VIRTUALITY), SLOT_SUBPROGRAM_FLAG, UNTIL(7)},
    {SPARE(GLOBAL_VARIABLE, 9), UNTIL(7)},
    {SLOT(OBJC_PROPERTY, 4, GETTER), SLOT_REFERENCE, UNTIL(21)},
    {SLOT(OBJC_PROPERTY, 5, SETTER), SLOT_REFERENCE, UNTIL(21)},
#undef FIELD
#undef SLOT
#undef SPARE
};

/* The bits of a header that tell a record from its older forms. */
static const struct {
    uint8_t node, bits;
    Releases releases;
} versions[] = {
    {MD_SUBRANGE, 2, UNTIL(10)},       {MD_SUBRANGE, 4, SINCE(11)},
    {MD_ENUMERATOR, 4, SINCE(11)},     {MD_BASIC_TYPE, 2, SINCE(21)},
    {MD_FIXED_POINT_TYPE, 2, ALWAYS},  {MD_STRING_TYPE, 2, SINCE(21)},
    {MD_DERIVED_TYPE, 2, SINCE(21)},   {MD_SUBRANGE_TYPE, 2, ALWAYS},
    {MD_COMPOSITE_TYPE, 2, ALWAYS},    {MD_COMPOSITE_TYPE, 4, SINCE(21)},
    {MD_SUBROUTINE_TYPE, 2, ALWAYS},   {MD_SUBPROGRAM, 2, ALWAYS},
    {MD_SUBPROGRAM, 4, SINCE(8)},      {MD_GLOBAL_VARIABLE, 2, UNTIL(7)},
    {MD_GLOBAL_VARIABLE, 4, SINCE(8)}, {MD_LOCAL_VARIABLE, 2, ALWAYS},
};

static const uint8_t header_fields[NODE_KIND_COUNT] = {
    [MD_ENUMERATOR] = DI_ENUMERATOR_IS_UNSIGNED + 1,
    [MD_NAMESPACE] = DI_NAMESPACE_EXPORT_SYMBOLS + 1,
    [MD_LABEL] = DI_LABEL_IS_ARTIFICIAL + 1,
};

const PackedField ptrauth_fields[5] = {
    {DI_DERIVED_TYPE_PTR_AUTH_KEY, 0, 4},
    {DI_DERIVED_TYPE_PTR_AUTH_IS_ADDRESS_DISCRIMINATED, 4, 1},
    {DI_DERIVED_TYPE_PTR_AUTH_EXTRA_DISCRIMINATOR, 5, 16},
    {DI_DERIVED_TYPE_PTR_AUTH_ISA_POINTER, 21, 1},
    {DI_DERIVED_TYPE_PTR_AUTH_AUTHENTICATES_NULL_VALUES, 22, 1},
};

const PackedField subprogram_flag_fields[4] = {
    {DI_SUBPROGRAM_VIRTUALITY, 0, 2},
    {DI_SUBPROGRAM_IS_LOCAL, 2, 1},
    {DI_SUBPROGRAM_IS_DEFINITION, 3, 1},
    {DI_SUBPROGRAM_IS_OPTIMIZED, 4, 1},
};

static SlotEncoding usual_encoding(FieldKind kind, unsigned release) {
    switch (kind) {
    case FIELD_SIZE:
        return release_has(release, FEATURE_NODE_AS_SIZE) ? SLOT_REFERENCE : SLOT_NUMBER;
    case FIELD_MAYBE_U32:
        return SLOT_OR_64_ONES;
    case FIELD_ENUM_KIND:
        return SLOT_OR_32_ONES;
    case FIELD_ANY_INTEGER:
        return SLOT_COUNTED_WORDS;
    default:
        return kind >= FIELD_BOUND ? SLOT_REFERENCE : SLOT_NUMBER;
    }
}

NodeLayout node_layout(NodeKind kind, unsigned release) {
    const NodeInfo *info = &node_table[kind];
    Slot slots[NODE_MAX_FIELDS];
    for (uint32_t i = 0; i < NODE_MAX_FIELDS; i++)
        slots[i] = (Slot){0, SLOT_ABSENT};
    for (uint8_t i = 0; i < info->field_count; i++)
        if (releases_include(info->fields[i].releases, release))
            slots[field_slots[kind][i]] =
                (Slot){i, (uint8_t)usual_encoding(info->fields[i].kind, release)};
    for (size_t i = 0; i < COUNT_OF(exceptions); i++) {
        uint8_t slot = exceptions[i].slot, field = exceptions[i].field;
        if (exceptions[i].node == kind && releases_include(exceptions[i].releases, release))
            slots[slot ? slot : field_slots[kind][field]] = (Slot){field, exceptions[i].encoding};
    }
    NodeLayout layout = {.is_built = true,
                         .is_open = kind == MD_GENERIC || kind == MD_LAYER_LIST,
                         .header_field = header_fields[kind]};
    for (uint32_t i = 1; i < NODE_MAX_FIELDS; i++) {
        layout.is_open |=
            slots[i].encoding == SLOT_WORDS || slots[i].encoding == SLOT_COUNTED_WORDS;
        if (slots[i].encoding != SLOT_ABSENT)
            layout.slots[layout.count++] = slots[i];
    }
    for (size_t i = 0; i < COUNT_OF(versions); i++)
        if (versions[i].node == kind && releases_include(versions[i].releases, release))
            layout.version |= versions[i].bits;
    return layout;
}
