/* Attributes: interned sets, the lists that give a function or call its sets, and numbered groups.
 */
#ifndef IR_ATTRIBUTE_H
#define IR_ATTRIBUTE_H

#include "ir/language/release.h"

typedef enum {
#define ATTRIBUTE(id, ...) ATTR_##id,
#include "ir/language/attributes.def"
#undef ATTRIBUTE
    ATTR_WORD_COUNT,
    ATTR_STRING = ATTR_WORD_COUNT, /* "key"="text" */
    ATTR_GROUP,                    /* #N; in no set */
} AttrKind;

/* What follows the word, and how Attr holds it. */
typedef enum {
    ARGUMENT_NONE,
    ARGUMENT_TYPE,           /* type, and number: ATTR_WRITTEN_BARE or 0 */
    ARGUMENT_ALIGN,          /* number: bytes */
    ARGUMENT_STACK_ALIGN,    /* number: bytes */
    ARGUMENT_BYTES,          /* number */
    ARGUMENT_OPTIONAL_BYTES, /* number, 0 if absent */
    ARGUMENT_ALLOC_KIND,     /* number: ALLOC_KIND_* */
    ARGUMENT_ALLOC_SIZE,     /* pair: the size argument, and the count argument or UINT32_MAX */
    ARGUMENT_CAPTURES,       /* pair: CAPTURE_* elsewhere, and through the result */
    ARGUMENT_DENORMAL,       /* pair: general, float; see denormal_mode */
    ARGUMENT_MEMORY,         /* number: Effects, and above them see attr_from_keywords */
    ARGUMENT_FPCLASS,        /* number: FPCLASS_* */
    ARGUMENT_UWTABLE,        /* number: UWTABLE_* */
    ARGUMENT_VSCALE,         /* pair: least, greatest */
    ARGUMENT_RANGE,          /* type, and bounds: two integer constants */
    ARGUMENT_RANGES,         /* ranges: a constant array of i64, two for each range */
} AttrArgument;

enum { ON_FUNCTION = 1, ON_PARAM = 2, ON_RESULT = 4 };

typedef enum {
    NEEDS_ANY,
    NEEDS_VALUE, /* not void */
    NEEDS_INTEGER,
    NEEDS_INTEGERS, /* or a vector of them, as for POINTERS */
    NEEDS_POINTER,
    NEEDS_POINTERS,
    NEEDS_FLOATS, /* or a vector, array or uniform struct of them */
} AttrNeeds;

typedef struct {
    const char *spelling;
    uint8_t argument, positions, needs;
    Releases releases;
} AttrInfo;

extern const AttrInfo attr_table[ATTR_WORD_COUNT];

/* Hashed as bytes: start from zero. */
typedef struct {
    uint32_t kind;
    union {
        TypeId type;
        StrId key;
    };
    union {
        uint64_t number;
        uint32_t pair[2];
        Value bounds[2];
        Value ranges;
        StrId text;
    };
} Attr;

/* A `byval` that is written without its type, in a release that reads both forms. */
enum { ATTR_WRITTEN_BARE = 1 };

enum { DENORMAL_BITS = 4 };

/* Two DENORMAL_* words in one number. */
static inline uint32_t denormal_mode(uint32_t results, uint32_t inputs) {
    return results | inputs << DENORMAL_BITS;
}

static inline uint32_t denormal_of_results(uint32_t mode) {
    return mode & ((1U << DENORMAL_BITS) - 1);
}

static inline uint32_t denormal_of_inputs(uint32_t mode) {
    return mode >> DENORMAL_BITS;
}

/* The string attributes that came before denormal_fpenv, in the order of its pair, and their words.
 */
extern const char *const denormal_keys[2], *const denormal_words[4];
/* Reads the value of one. Returns false, and leaves `mode`, if it is malformed. */
bool denormal_mode_of_text(Text text, uint32_t *mode);

/* Set 0 is empty. The attributes are in printing order: by kind, then strings by key. */
typedef struct {
    uint64_t present[2]; /* a bit for each AttrKind */
    Span attrs;          /* in Module.attrs */
} AttrSet;

/* What memory(...) says: two bits, ACCESS_*, for each MEMLOC_* and for MEMLOC_OTHER. */
typedef uint16_t Effects;

enum { MEMLOC_OTHER = 5, MEMLOC_COUNT, EFFECTS_ALL = (1 << 2 * MEMLOC_COUNT) - 1 };

static inline unsigned effects_at(Effects effects, unsigned location) {
    return (unsigned)effects >> 2 * location & 3;
}

static inline Effects effects_with(Effects effects, unsigned location, unsigned access) {
    return (Effects)((effects & ~(3U << 2 * location)) | access << 2 * location);
}

static inline Effects effects_everywhere(unsigned access) {
    return (Effects)(EFFECTS_ALL / 3 * access);
}

/* One thing written among function attributes that bears on memory effects, kept for the lints. */
typedef struct {
    uint8_t kind;   /* ATTR_MEMORY, a legacy keyword such as ATTR_READONLY, or ATTR_GROUP */
    bool repeats;   /* in memory(...), a later item gave an earlier one's location another access */
    uint32_t value; /* Effects, or the index in Module.attr_groups */
    Loc loc;
} WrittenEffect;

/* The attributes of one function or call. List 0 is empty. Compare lists by their sets: two that
 * were written differently have different ids, even if they came to the same. */
typedef struct {
    AttrSetId function; /* with its groups merged in */
    AttrSetId result;
    Span params; /* in Module.param_attrs, up to the last that is not empty */
    /* In Module.written_effects. Lists that differ only in where they name a group are shared, so
     * the location of an ATTR_GROUP is that of the first such list. */
    Span written;
} AttrList;

typedef struct {
    uint32_t number;
    bool defined;
    AttrSetId set;
    Span written; /* in Module.written_effects */
    Loc loc;      /* its definition, or if it has none its first mention */
} AttrGroup;

/* Of two attributes of one kind or key, the later wins. `attrs` is reordered, and must not point
 * into the module. */
AttrSetId attr_set_intern(Module *m, Attr *attrs, uint32_t count);
/* The attributes of all the sets, of which the later win. */
AttrSetId attr_sets_merge(Module *m, const AttrSetId *sets, uint32_t count);
AttrSetId attr_set_add(Module *m, AttrSetId set, Attr attr);
/* Removes the attribute with the kind, and for a string the key, of `attr`. */
AttrSetId attr_set_remove(Module *m, AttrSetId set, Attr attr);

/* Both return NULL if it is absent. */
const Attr *attr_set_find(const Module *m, AttrSetId set, AttrKind kind);
const Attr *attr_set_find_string(const Module *m, AttrSetId set, const char *key);

/* Whether, on a function, this is an older keyword for memory(...), and if so for which. */
bool attr_legacy_effects(AttrKind kind, Effects *effects);
/* The older keywords that come nearest to `effects` without promising more, as a bit for each row
 * of attr_legacy_keywords, and what they say. */
enum { LEGACY_KEYWORD_COUNT = 6 };
extern const AttrKind attr_legacy_keywords[LEGACY_KEYWORD_COUNT];
unsigned effects_to_keywords(Effects effects);
Effects effects_of_keywords(unsigned keywords);
/* memory(...) as these keywords give it. It remembers them if fewer would say the same. */
Attr attr_from_keywords(unsigned keywords);
unsigned attr_keywords(const Attr *memory);
/* EFFECTS_ALL if the set has no memory(...). */
Effects attr_set_effects(const Module *m, AttrSetId set);

/* The parts of a list, none of which may point into the module. */
typedef struct {
    AttrSetId function, result;
    const AttrSetId *params;
    uint32_t param_count;
    const WrittenEffect *written;
    uint32_t written_count;
} AttrListParts;

AttrListId attr_list_intern(Module *m, AttrListParts parts);

/* `list` with other sets for its parameters. */
AttrListId attr_list_with_params(Module *m, AttrListId list, const AttrSetId *params,
                                 uint32_t count);
AttrListId attr_list_with_param(Module *m, AttrListId list, uint32_t index, AttrSetId set);
/* The same for a loop over the parameters of `original`. `list` is that or the last result, which
 * only the caller has, and which is changed in place. */
AttrListId attr_list_change_param(Module *m, AttrListId original, AttrListId list, uint32_t index,
                                  AttrSetId set);
AttrListId attr_list_with_function(Module *m, AttrListId list, AttrSetId function);
Attr attr_from_strings(Module *m, const char *key, Text text);

#endif
