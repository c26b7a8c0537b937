/* The attributes that take arguments. One with a faulty argument is reported and left out. */
#include "parser/advice/fixits.h"
#include "parser/builders/builders.h"
#include "parser/builders/values/literals.h"

static const char *spelling_of(Token word) {
    return attr_table[word.row].spelling;
}

NEVER_INLINE static bool read_pair(Parser *p, Token word, const Token *numbers, uint32_t count,
                                   Attr *attr) {
    uint64_t first, second = 0;
    if (!literal_unsigned(p, numbers[0], UINT32_MAX, "the argument", &first) ||
        (count == 2 && !literal_unsigned(p, numbers[1], UINT32_MAX, "the argument", &second)))
        return false;
    bool is_size = word.row == ATTR_ALLOCSIZE;
    attr->pair[0] = (uint32_t)first;
    uint32_t implied = is_size ? UINT32_MAX : (uint32_t)first;
    attr->pair[1] = count == 2 ? (uint32_t)second : implied;
    if (count == 2)
        validate_attribute_argument(VALIDATOR(p), *attr, numbers[1].loc);
    return !p->statement.failed;
}

/* The bare word would promise more than the size does, so the fix drops the whole attribute. An
 * older release has refused the word itself. */
NEVER_INLINE static void require_size_argument(Parser *p, Token word, Token number) {
    if (word.form & FORM_FOREIGN)
        return;
    Diagnostic *refusal = refuse_feature(p, FEATURE_DEAD_ON_RETURN_SIZE, range_token(number.loc));
    if (diagnostic_help(refusal, "drop the attribute"))
        fixit_remove(refusal, SURE, word_with_arguments(p, word.loc), "dead_on_return");
}

static bool read_number(Parser *p, Token word, Token number, Attr *attr) {
    AttrArgument argument = attr_table[word.row].argument;
    if (argument == ARGUMENT_ALIGN || argument == ARGUMENT_STACK_ALIGN) {
        attr->number = align_bytes(literal_align(p, number));
        p->statement.failed |= !attr->number;
        return attr->number && validate_attribute_argument(VALIDATOR(p), *attr, number.loc);
    }
    if (argument == ARGUMENT_OPTIONAL_BYTES)
        require_size_argument(p, word, number);
    uint64_t most = argument == ARGUMENT_FPCLASS ? FPCLASS_ALL : UINT64_MAX;
    if (!literal_unsigned(p, number, most, "the argument", &attr->number))
        return false;
    bool is_given = validate_attribute_argument(VALIDATOR(p), *attr, number.loc);
    if (argument == ARGUMENT_OPTIONAL_BYTES && attr->number == UINT64_MAX)
        attr->number = 0; /* this is how LLVM holds the bare word */
    return is_given;
}

/* Here alone LLVM takes any number of 32 bits: it rounds down to a power of two, and drops a 0. */
void build_group_alignment(Parser *p, Token word, Token number) {
    uint64_t bytes;
    if (!literal_unsigned(p, number, UINT32_MAX, "the alignment", &bytes))
        return;
    while (bytes & (bytes - 1))
        bytes &= bytes - 1;
    if (bytes)
        push_attribute(p, word, (Attr){.kind = word.row, .number = bytes});
    else if (word.row == ATTR_ALIGN) /* the group is not empty for that, but no set holds it */
        push_attribute(p, word, (Attr){.kind = ATTR_GROUP});
}

void build_number_attribute(Parser *p, Token word, uint32_t mark) {
    const Token *numbers = p->tokens.items + mark;
    uint32_t count = p->tokens.count - mark;
    AttrArgument argument = attr_table[word.row].argument;
    bool takes_pair = argument == ARGUMENT_ALLOC_SIZE || argument == ARGUMENT_VSCALE;
    Attr attr = {.kind = word.row};
    p->tokens.count = mark;
    if (count > 1U + takes_pair)
        parser_fail(p, numbers[1 + takes_pair].loc, RULE_ATTRIBUTE,
                    "%s has %u arguments, expected %s", spelling_of(word), count,
                    takes_pair ? "one or two" : "one");
    else if (takes_pair ? read_pair(p, word, numbers, count, &attr)
                        : read_number(p, word, *numbers, &attr))
        /* LLVM drops vscale_range(0, 0): see print/attributes/arguments.ll. */
        if (attr.number || word.row != ATTR_VSCALE_RANGE)
            push_attribute(p, word, attr);
}

void build_parenthesized_align(Parser *p, Token word, Token number) {
    require_feature(p, FEATURE_ALIGN_IN_PARENTHESES, word.loc);
    build_number_attribute(p, word, push_token(p, number));
}

void build_word_attribute(Parser *p, Token word, uint32_t mark) {
    if (word.row == ATTR_UWTABLE)
        require_feature(p, FEATURE_UWTABLE_KIND, word.loc);
    Vocabulary vocabulary = word.row == ATTR_UWTABLE ? WORDS_UWTABLE : WORDS_FPCLASS;
    Attr attr = {.kind = word.row};
    for (uint32_t i = mark; i < p->tokens.count; i++) {
        const Word *found = literal_word(p, p->tokens.items[i], vocabulary, RULE_ATTRIBUTE);
        attr.number |= found ? found->value : 1;
    }
    p->tokens.count = mark;
    push_attribute(p, word, attr);
}

void build_allockind(Parser *p, Token word, Token kinds) {
    Attr attr = {.kind = ATTR_ALLOCKIND};
    for (Text rest = string_get(p->m, literal_string(p, kinds));;) {
        const char *comma = memchr(rest.bytes, ',', rest.size);
        Text item = {rest.bytes, comma ? (size_t)(comma - rest.bytes) : rest.size};
        const Word *kind = text_word(p, item, kinds.loc, WORDS_ALLOC_KIND, RULE_ATTRIBUTE);
        if (!kind) {
            p->statement.failed = true;
            return;
        }
        attr.number |= kind->value;
        if (!comma)
            break;
        rest = text_drop(rest, item.size + 1);
    }
    push_attribute(p, word, attr);
}

static Value range_bound(Parser *p, TypeId type, Token literal) {
    mpz_t number;
    mpz_init(number);
    literal_big_integer(p, literal, number);
    bool fits = bigint_signed_bits(number) - (mpz_sgn(number) >= 0) <= type_get(p->m, type)->count;
    mpz_clear(number);
    if (fits)
        return build_integer(p, type, literal);
    parser_fail(p, literal.loc, RULE_ATTRIBUTE, "the bound %s does not fit in %s",
                show_token(p, literal.loc), show_type(p, type));
    return NO_VALUE;
}

void build_range(Parser *p, Token word, TypeAt type, Token low, Token high) {
    if (!type.id.id || !validate_range_type(VALIDATOR(p), type))
        return;
    Attr attr = {.kind = ATTR_RANGE, .type = type.id};
    if (!(attr.bounds[0] = range_bound(p, type.id, low)).id ||
        !(attr.bounds[1] = range_bound(p, type.id, high)).id)
        return;
    if (validate_attribute_argument(VALIDATOR(p), attr, high.loc))
        push_attribute(p, word, attr);
}

void open_attribute(Parser *p, Token word, Rule syntax_rule) {
    p->statement.open_attribute = word;
    p->statement.syntax_rule = syntax_rule;
    p->statement.attribute_mark = p->tokens.count;
}

static void close_attribute(Parser *p, Attr attr, bool is_valid) {
    if (is_valid)
        push_attribute(p, p->statement.open_attribute, attr);
    p->statement.failed |= !is_valid;
    p->statement.open_attribute = NO_TOKEN;
    p->tokens.count = p->statement.attribute_mark;
}

static bool push_byte_bounds(Parser *p, uint32_t mark) {
    int64_t previous = 0, bound;
    for (uint32_t i = mark; i < p->tokens.count; i++, previous = bound) {
        Token token = p->tokens.items[i];
        if (!literal_signed(p, token, INT64_MIN, INT64_MAX, "the bound", &bound) ||
            !validate_initializes_bound(VALIDATOR(p), i - mark, previous, bound, token.loc))
            return false;
        push_value(p, constant_integer(p->m, I64, bound));
    }
    return true;
}

void build_initializes(Parser *p, uint32_t mark) {
    uint32_t first = p->values.count, count = p->tokens.count - mark;
    Attr attr = {.kind = ATTR_INITIALIZES, .number = 0};
    bool is_valid = push_byte_bounds(p, mark);
    if (is_valid)
        attr.ranges =
            constant_aggregate(p->m, type_array(p->m, I64, count), p->values.items + first, count);
    p->values.count = first;
    close_attribute(p, attr, is_valid);
}

/* One `key: word` or `word` within the parentheses. In denormal_fpenv the key may be `|`. */
typedef struct {
    Token key, word;
} Setting;

static uint32_t setting_count(const Parser *p) {
    return (p->tokens.count - p->statement.attribute_mark) / 2;
}

static Setting setting_at(const Parser *p, uint32_t index) {
    const Token *pair = p->tokens.items + p->statement.attribute_mark + 2 * (size_t)index;
    return (Setting){pair[0], pair[1]};
}

static bool key_is(const Parser *p, Token key, const char *spelling) {
    return key.kind && !(key.form & (FORM_NUMBERED | FORM_QUOTED)) &&
           text_is(literal_text(p, key), spelling);
}

/* A bit for each location that the key names, or 0 after an error. */
static unsigned locations_of(Parser *p, Token key, unsigned named) {
    enum { TARGET_MEMLOCS = 1 << MEMLOC_TARGET_MEM0 | 1 << MEMLOC_TARGET_MEM1 };
    if (key_is(p, key, "target_mem")) {
        if (!(named & TARGET_MEMLOCS))
            return require_feature(p, FEATURE_TARGET_MEM, key.loc) ? TARGET_MEMLOCS : 0;
        parser_report(p, key.loc, RULE_MEM_SYNTAX,
                      "target_mem must come before target_mem0 and target_mem1");
        return 0;
    }
    Text text = key.form & (FORM_NUMBERED | FORM_QUOTED) ? text_of(show_token(p, key.loc))
                                                         : literal_text(p, key);
    const Word *location = text_word(p, text, key.loc, WORDS_MEMLOC, RULE_MEM_SYNTAX);
    if (location && !module_supports(p->m, location->releases) && key.kind == TOKEN_LABEL)
        release_report(p->m, location->releases, p->diagnostics, range_token(key.loc),
                       location->spelling, NULL);
    return location ? 1U << location->value : 0;
}

static bool read_effects(Parser *p, WrittenEffect *written) {
    enum { EVERY_MEMLOC = (1 << MEMLOC_COUNT) - 1 };
    Effects effects = 0;
    unsigned named = 0; /* the locations that were named one by one */
    bool has_location = false;
    for (uint32_t i = 0; i < setting_count(p); i++) {
        Setting setting = setting_at(p, i);
        unsigned locations = setting.key.kind ? locations_of(p, setting.key, named) : EVERY_MEMLOC;
        const Word *access =
            locations ? literal_word(p, setting.word, WORDS_ACCESS, RULE_MEM_SYNTAX) : NULL;
        if (!access)
            return false;
        if (!setting.key.kind && has_location) {
            diagnostic_help(parser_report(p, setting.word.loc, RULE_MEM_SYNTAX,
                                          "the default access '%s' follows a location",
                                          access->spelling),
                            "write it first, as in memory(%s, argmem: read)", access->spelling);
            return false;
        }
        bool repeats_default = !setting.key.kind && i > 0;
        unsigned already_set = repeats_default ? EVERY_MEMLOC : named;
        has_location |= setting.key.kind != 0;
        for (unsigned location = 0; location < MEMLOC_COUNT; location++) {
            if (!(locations >> location & 1))
                continue;
            written->repeats |=
                already_set >> location & 1 && effects_at(effects, location) != access->value;
            effects = effects_with(effects, location, access->value);
        }
        named |= setting.key.kind && !key_is(p, setting.key, "target_mem") ? locations : 0;
    }
    written->value = effects;
    return true;
}

void build_memory(Parser *p) {
    WrittenEffect written = {.kind = ATTR_MEMORY, .loc = p->statement.open_attribute.loc};
    bool is_valid =
        require_feature(p, FEATURE_MEMORY_ATTRIBUTE, written.loc) && read_effects(p, &written);
    if (is_valid)
        vector_push(&p->written, written);
    close_attribute(p, (Attr){.kind = ATTR_MEMORY, .number = written.value}, is_valid);
}

static bool read_captures(Parser *p, Attr *attr) {
    unsigned side = 0, components = 0;
    for (uint32_t i = 0; i < setting_count(p); i++) {
        Setting setting = setting_at(p, i);
        if (setting.key.kind && (side || !key_is(p, setting.key, "ret"))) {
            parser_report(p, setting.key.loc, RULE_MEM_CAPTURES_SYNTAX,
                          "found '%s', but captures takes only 'ret:', and that once",
                          show_token(p, setting.key.loc));
            return false;
        }
        if (setting.key.kind) {
            side = 1;
            components = 0;
        }
        const Word *word = literal_word(p, setting.word, WORDS_CAPTURE, RULE_MEM_CAPTURES_SYNTAX);
        if (!word)
            return false;
        if (components++ && !(word->value && attr->pair[side])) {
            parser_report(p, setting.word.loc, RULE_MEM_CAPTURES_SYNTAX,
                          "'none' is listed with another component, but must be the only one");
            return false;
        }
        attr->pair[side] |= word->value;
    }
    if (!side)
        attr->pair[1] = attr->pair[0];
    return true;
}

void build_captures(Parser *p) {
    Attr attr = {.kind = ATTR_CAPTURES};
    bool is_valid = read_captures(p, &attr);
    close_attribute(p, attr, is_valid);
}

static bool read_denormal_modes(Parser *p, Attr *attr) {
    unsigned side = 0;
    for (uint32_t i = 0; i < setting_count(p); i++) {
        Setting setting = setting_at(p, i);
        const Word *word = literal_word(p, setting.word, WORDS_DENORMAL, RULE_ATTRIBUTE);
        if (!word)
            return false;
        bool is_in_place = setting.key.kind ? !side && key_is(p, setting.key, "float") : i == 0;
        if (setting.key.kind == TOKEN_BAR) {
            attr->pair[side] = denormal_mode(denormal_of_results(attr->pair[side]), word->value);
        } else if (!is_in_place) {
            parser_report(
                p, setting.key.kind ? setting.key.loc : setting.word.loc, RULE_ATTRIBUTE,
                "denormal_fpenv takes a general mode and then one for 'float:', and no other");
            return false;
        } else {
            side = setting.key.kind != 0;
            attr->pair[side] = denormal_mode(word->value, word->value);
        }
    }
    if (!side)
        attr->pair[1] = attr->pair[0];
    return true;
}

/* LLVM takes a last comma after the general mode, but not after that of `float:`. */
void build_denormal_comma(Parser *p, Token comma) {
    for (uint32_t i = 0; i < setting_count(p); i++) {
        if (key_is(p, setting_at(p, i).key, "float")) {
            parser_report(p, comma.loc, RULE_SYNTAX, "found ',', expected ')'");
            return;
        }
    }
}

void build_denormal_fpenv(Parser *p) {
    Attr attr = {.kind = ATTR_DENORMAL_FPENV};
    bool is_valid = read_denormal_modes(p, &attr);
    close_attribute(p, attr, is_valid);
}
