/* Reads the attribute column of the intrinsic table. */
#include "ir/intrinsics/intrinsic.h"

enum { DECIMAL = 10 };

/* The sets of a declaration while they are gathered. */
typedef struct {
    Module *m;
    const Type *type;
    unsigned release;
    AttrSetId function;
    AttrSetId *placed; /* the result's, and then each parameter's */
} Gathered;

static Effects read_effects(Text parts) {
    Effects effects = 0;
    while (parts.bytes) {
        Text places = text_split(&parts, ';');
        unsigned access = word_find(WORDS_ACCESS, text_split(&places, ':'))->value;
        if (!places.bytes)
            effects = effects_everywhere(access);
        while (places.bytes)
            effects = effects_with(
                effects, word_find(WORDS_MEMLOC, text_split(&places, ','))->value, access);
    }
    return effects;
}

static Attr read_attribute(const Gathered *g, Text word, TypeId type) {
    Module *m = g->m;
    Text spelling = text_split(&word, '=');
    Attr attr = {0};
    while (!text_is(spelling, attr_table[attr.kind].spelling))
        attr.kind++;
    if (attr.kind == ATTR_NOCAPTURE && release_has(g->release, FEATURE_CAPTURES_IN_EFFECT)) {
        attr.kind = ATTR_CAPTURES;
    } else if (attr.kind == ATTR_MEMORY) {
        attr.number = read_effects(word);
    } else if (attr.kind == ATTR_RANGE) {
        char *comma;
        attr.type = type_scalar(m, type);
        attr.bounds[0] = constant_integer(m, attr.type, strtoll(word.bytes, &comma, DECIMAL));
        attr.bounds[1] = constant_integer(m, attr.type, strtoll(comma + 1, NULL, DECIMAL));
    } else if (word.bytes) {
        attr.number = strtoull(word.bytes, NULL, DECIMAL);
    }
    return attr;
}

static void add_placed(Gathered *g, uint32_t place, Text word) {
    Text value = word;
    if (place > g->type->members.count ||
        text_is_among(text_split(&value, '='), "comment default rangeset"))
        return;
    TypeId type = place ? type_member(g->m, g->type, place - 1) : g->type->element;
    if (text_starts_with(word, "range") && !type_is_integer(g->m, type_scalar(g->m, type)))
        return;
    g->placed[place] = attr_set_add(g->m, g->placed[place], read_attribute(g, word, type));
}

static Text default_words(unsigned release) {
    if (release_has(release, FEATURE_NOCALLBACK_BY_DEFAULT))
        return TEXT("nocallback nofree nosync nounwind willreturn");
    return release_has(release, FEATURE_DEFAULT_INTRINSIC_ATTRIBUTES)
               ? TEXT("nofree nosync nounwind willreturn")
               : TEXT("nounwind");
}

static void add_words(Gathered *g, Text words) {
    while (words.size) {
        Text word = text_split(&words, ' ');
        uint64_t place;
        if (text_is(word, "default"))
            add_words(g, default_words(g->release));
        else if (text_take_number(&word, UINT32_MAX, &place))
            add_placed(g, (uint32_t)place, text_drop(word, strlen(":")));
        else if (!text_is(word, "-"))
            g->function = attr_set_add(g->m, g->function, read_attribute(g, word, NO_TYPE));
    }
}

AttrListId intrinsic_attributes_in(Module *m, IntrinsicId intrinsic, unsigned release,
                                   TypeId function_type) {
    Type type = *type_get(m, function_type);
    Gathered g = {m, &type, release, {0}, memory_zeroed(type.members.count + 1, sizeof *g.placed)};
    add_words(&g, intrinsic_attribute_words(intrinsic, release));
    AttrListId list = attr_list_intern(m, (AttrListParts){.function = g.function,
                                                          .result = g.placed[0],
                                                          .params = g.placed + 1,
                                                          .param_count = type.members.count});
    free(g.placed);
    return list;
}

bool intrinsic_parameter_word(IntrinsicId intrinsic, unsigned release, uint32_t parameter,
                              const char *start, Text *rest) {
    for (Text words = intrinsic_attribute_words(intrinsic, release); words.size;) {
        uint64_t place;
        *rest = text_split(&words, ' ');
        if (text_take_number(rest, UINT32_MAX, &place) && place == parameter + 1 &&
            text_consume(rest, ":") && text_consume(rest, start))
            return true;
    }
    return false;
}
