/* Reads the attribute column of the intrinsic table. */
#include "ir/intrinsics/intrinsic.h"
#include "ir/module.h"

/* What LLVM 23 adds to rows that are otherwise unchanged. */
static const struct {
    uint32_t intrinsic;
    const char *words;
} added_in_newest[] = {
    {INTRINSIC_MEMCPY, "nosync"},
    {INTRINSIC_PREFETCH, "2:range=0,2 3:range=0,4 4:range=0,2"},
};

static Effects read_effects(Text text) {
    unsigned access = word_find(WORDS_ACCESS, text_split(&text, ':'))->value;
    Effects effects = text.bytes ? 0 : effects_everywhere(access);
    while (text.bytes)
        effects =
            effects_with(effects, word_find(WORDS_PLACE, text_split(&text, ','))->value, access);
    return effects;
}

static Attr read_attribute(Module *m, Text word, TypeId type) {
    Text spelling = text_split(&word, '=');
    Attr attr = {0};
    while (!text_is(spelling, attr_table[attr.kind].spelling))
        attr.kind++;
    char *end;
    if (attr.kind == ATTR_NOCAPTURE) {
        attr.kind = ATTR_CAPTURES;
    } else if (attr.kind == ATTR_MEMORY) {
        attr.number = read_effects(word);
    } else if (attr.kind == ATTR_RANGE) {
        attr.type = type_scalar(m, type);
        attr.bounds[0] = constant_integer(m, attr.type, strtoll(word.bytes, &end, 10));
        attr.bounds[1] = constant_integer(m, attr.type, strtoll(end + 1, NULL, 10));
    } else if (word.bytes) {
        attr.number = strtoull(word.bytes, NULL, 10);
    }
    return attr;
}

/* `sets` holds the function's, the result's, and then each parameter's. */
static void add_words(Module *m, Text words, TypeId function_type, AttrSetId *sets) {
    while (words.bytes) {
        Text word = text_split(&words, ' ');
        const Type *function = type_get(m, function_type);
        uint64_t place;
        if (text_is(word, "default")) {
            add_words(m, TEXT("nocallback nofree nosync nounwind willreturn"), function_type, sets);
        } else if (text_take_number(&word, UINT32_MAX, &place)) {
            if (place > function->members.count)
                continue;
            TypeId type = place ? type_member(m, function, (uint32_t)place - 1) : function->element;
            if (!text_contains(word, "range") || type_kind(m, type_scalar(m, type)) == TYPE_INTEGER)
                sets[place + 1] =
                    attr_set_add(m, sets[place + 1], read_attribute(m, text_drop(word, 1), type));
        } else if (!text_is(word, "-")) {
            sets[0] = attr_set_add(m, sets[0], read_attribute(m, word, NO_TYPE));
        }
    }
}

AttrListId intrinsic_attributes(Module *m, IntrinsicId intrinsic, TypeId function_type) {
    uint32_t count = type_get(m, function_type)->members.count;
    AttrSetId *sets = memory_zeroed(count + 2, sizeof *sets);
    add_words(m, intrinsic_attribute_words(intrinsic), function_type, sets);
    for (size_t i = 0; i < COUNT_OF(added_in_newest) && dialect_is_newest(m->dialect); i++)
        if (added_in_newest[i].intrinsic == intrinsic.id)
            add_words(m, text_of(added_in_newest[i].words), function_type, sets);
    AttrListId list = attr_list_intern(
        m, (AttrListParts){
               .function = sets[0], .result = sets[1], .params = sets + 2, .param_count = count});
    free(sets);
    return list;
}
