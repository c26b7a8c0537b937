/* The details in a hover: sizes of types, values of floating-point literals, debug locations and
 * pseudo probes. The module has no location for an unnamed type, so its text is read again. */
#include "tools/server/features/features.h"

#include "ir/numbers/float_format.h"
#include "ir/print/printer.h"
#include "tools/probes/probes.h"

#include <inttypes.h>
#include <mpfr.h>

enum { MAX_TYPE_DEPTH = 64, MAX_TYPE_SIZE = 400 };

static bool take(TokenCursor *at, TokenKind kind) {
    bool is_there = at->current.token.kind == kind;
    if (is_there)
        cursor_advance(at);
    return is_there;
}

static bool take_number(TokenCursor *at, uint64_t most, uint64_t *number) {
    *number = at->current.token.number;
    return !at->current.token.form && *number <= most && take(at, TOKEN_INTEGER);
}

static TypeId find_named(const Module *m, Spelling spelling) {
    Buffer plain = {0};
    spelling_add(&plain, spelling);
    Name name = spelling.is_number ? name_from_number(spelling.number)
                                   : name_from_string(string_find(m, buffer_text(&plain)));
    buffer_free(&plain);
    for (uint32_t i = 1; name.id && i < m->types.count; i++)
        if (m->types.items[i].flags & TYPE_NAMED && m->types.items[i].name.id == name.id)
            return (TypeId){i};
    return NO_TYPE;
}

static TypeId read_nested(Module *m, TokenCursor *at, unsigned depth);

/* Returns false if it is malformed. */
static bool take_address_space(TokenCursor *at, uint64_t *space) {
    return !take(at, TOKEN_ADDRSPACE) ||
           (take(at, TOKEN_OPEN_PAREN) && take_number(at, TYPE_MAX_ADDRESS_SPACE, space) &&
            take(at, TOKEN_CLOSE_PAREN));
}

static TypeId read_pointer(Module *m, TokenCursor *at) {
    uint64_t space = 0;
    return take_address_space(at, &space) ? type_pointer(m, (uint32_t)space) : NO_TYPE;
}

/* The opening brace has been read. */
static TypeId read_struct(Module *m, TokenCursor *at, unsigned depth, bool is_packed) {
    TypeVector members = {0};
    bool is_whole = true;
    while (is_whole && !take(at, TOKEN_CLOSE_BRACE)) {
        TypeId member =
            !members.count || take(at, TOKEN_COMMA) ? read_nested(m, at, depth) : NO_TYPE;
        vector_push(&members, member);
        is_whole = member.id;
    }
    is_whole = is_whole && (!is_packed || take(at, TOKEN_CLOSE_ANGLE));
    TypeId type = is_whole ? type_struct(m, members.items, members.count, is_packed) : NO_TYPE;
    vector_free(&members);
    return type;
}

/* Reads `N x TYPE` and the closing bracket. */
static TypeId read_elements(Module *m, TokenCursor *at, unsigned depth, TokenKind closing) {
    bool is_vector = closing == TOKEN_CLOSE_ANGLE;
    bool is_scalable = is_vector && take(at, TOKEN_VSCALE) && take(at, TOKEN_X);
    uint64_t count;
    if (!take_number(at, is_vector ? UINT32_MAX : UINT64_MAX, &count) || !take(at, TOKEN_X))
        return NO_TYPE;
    TypeId element = read_nested(m, at, depth);
    if (!element.id || !take(at, closing))
        return NO_TYPE;
    if (!is_vector)
        return type_array(m, element, count);
    bool is_lane = type_is_number_or_pointer(m, element) || type_kind(m, element) == TYPE_BYTE;
    return is_lane && count ? type_vector(m, element, (uint32_t)count, is_scalable) : NO_TYPE;
}

static TypeId read_base(Module *m, TokenCursor *at, unsigned depth) {
    Token token = at->current.token;
    if (++depth > MAX_TYPE_DEPTH)
        return NO_TYPE;
    cursor_advance(at);
    switch (token.kind) {
    case TOKEN_TYPE:
        return (TypeId){token.row};
    case TOKEN_SIZED_TYPE:
        if (!token.number || token.number > TYPE_MAX_BITS)
            return NO_TYPE;
        return (token.row == TYPE_BYTE ? type_byte : type_integer)(m, (uint32_t)token.number);
    case TOKEN_PTR:
        return read_pointer(m, at);
    case TOKEN_LOCAL:
        return find_named(m, spelling_of(m->source, token));
    case TOKEN_OPEN_BRACE:
        return read_struct(m, at, depth, false);
    case TOKEN_OPEN_BRACKET:
        return read_elements(m, at, depth, TOKEN_CLOSE_BRACKET);
    case TOKEN_OPEN_ANGLE:
        return take(at, TOKEN_OPEN_BRACE) ? read_struct(m, at, depth, true)
                                          : read_elements(m, at, depth, TOKEN_CLOSE_ANGLE);
    default:
        return NO_TYPE;
    }
}

/* The opening parenthesis has been read. */
static TypeId read_parameters(Module *m, TokenCursor *at, unsigned depth, TypeId result) {
    TypeVector parameters = {0};
    bool is_variadic = false;
    while (result.id && !take(at, TOKEN_CLOSE_PAREN)) {
        if (is_variadic || (parameters.count && !take(at, TOKEN_COMMA))) {
            result = NO_TYPE;
        } else if (take(at, TOKEN_ELLIPSIS)) {
            is_variadic = true;
        } else {
            TypeId parameter = read_nested(m, at, depth);
            vector_push(&parameters, parameter);
            result = parameter.id ? result : NO_TYPE;
        }
    }
    if (result.id)
        result = type_function(m, result, parameters.items, parameters.count, is_variadic);
    vector_free(&parameters);
    return result;
}

/* With typed pointers, a type goes on as far as the last `*` that belongs to it. */
static TypeId read_nested(Module *m, TokenCursor *at, unsigned depth) {
    TypeId type = read_base(m, at, depth);
    while (type.id && m->has_typed_pointers && ++depth < MAX_TYPE_DEPTH) {
        TokenCursor next = *at;
        uint64_t space = 0;
        TypeId pointee =
            take(&next, TOKEN_OPEN_PAREN) ? read_parameters(m, &next, depth, type) : type;
        if (!pointee.id || !take_address_space(&next, &space) || !take(&next, TOKEN_STAR))
            break;
        type = type_pointer_to(m, pointee, (uint32_t)space);
        *at = next;
    }
    return type;
}

TypeId type_read(Module *m, TokenCursor *at) {
    return read_nested(m, at, 0);
}

void add_type(Buffer *out, const Module *m, const char *before, TypeId type) {
    if (!type.id)
        return;
    Printer p = {.m = m, .release = m->release, .limit = MAX_TYPE_SIZE};
    print_type(&p, type);
    buffer_format(out, "%s%s\n", before, buffer_string(&p.out));
    buffer_free(&p.out);
}

void add_size(Buffer *out, Module *m, TypeId type) {
    if (!type.id)
        return;
    bool is_sized = type_measure(m, type);
    if (type_has_trait(m, type, TRAIT_BROKEN))
        return;
    if (!is_sized) {
        buffer_add(out, "; has no size\n");
        return;
    }
    uint64_t size = type_alloc_size(m, type);
    buffer_format(out, "; size %s%" PRIu64 " byte%s, alignment %" PRIu64 "\n",
                  type_has_trait(m, type, TRAIT_HOLDS_SCALABLE) ? "vscale x " : "", size,
                  plural(size), align_bytes(type_get(m, type)->abi_align));
}

/* These limits suit fp128, which has the widest fraction. A whole number with at most MIN_DIGITS
 * digits is shown without an exponent. */
enum { WORKING_BITS = 128, MIN_DIGITS = 6, MAX_DIGITS = 40, DECIMAL = 10, TEXT_SIZE = 64 };

/* A letter after `0x` names the type. Without one the bits are a double's, whatever the type. */
static TypeKind kind_of_bits(Text literal, TypeId context) {
    if (text_starts_with(literal, "f0x") || text_contains(literal, "."))
        return type_is_float(context) ? (TypeKind)context.id : TYPE_DOUBLE;
    for (TypeKind kind = TYPE_HALF; kind <= TYPE_PPC_FP128; kind++)
        if (literal.bytes[strlen("0x")] == float_format(kind)->letter)
            return kind;
    return TYPE_DOUBLE;
}

static void set_number(mpfr_t number, const FloatFormat *format, FloatBits bits) {
    FloatFields fields = float_unpack(format, bits);
    if (fields.exponent == float_top_exponent(format)) {
        if (fields.fraction)
            mpfr_set_nan(number);
        else
            mpfr_set_inf(number, 1);
    } else {
        Wide significand = fields.fraction | (Wide)(fields.exponent != 0) << format->fraction_bits;
        long scale = float_least_scale(format) + (fields.exponent ? (long)fields.exponent - 1 : 0);
        mp_limb_t limbs[] = {(uint64_t)significand, (uint64_t)(significand >> WORD_BITS)};
        mpfr_set_z_2exp(number, mpz_roinit_n((mpz_t){{0}}, limbs, 2), scale, MPFR_RNDN);
    }
    mpfr_setsign(number, number, fields.negative, MPFR_RNDN);
}

/* Appends the number with the fewest digits that identify it at this precision. */
static void add_shortest(Buffer *out, mpfr_t number, unsigned precision) {
    char text[TEXT_SIZE];
    mpfr_t again;
    mpfr_init2(again, (mpfr_prec_t)precision);
    for (int digits = MIN_DIGITS; digits <= MAX_DIGITS; digits++) {
        mpfr_snprintf(text, sizeof text, "%.*Rg", digits, number);
        mpfr_strtofr(again, text, NULL, DECIMAL, MPFR_RNDN);
        if (mpfr_equal_p(again, number))
            break;
    }
    buffer_add(out, text);
    mpfr_clear(again);
}

void add_float_value(Buffer *out, Text literal, TypeId context) {
    FloatBits bits;
    TypeKind kind = text_contains(literal, "0x") ? kind_of_bits(literal, context) : TYPE_BROKEN;
    if (!kind || (float_parse(literal, kind, RELEASE_DEFAULT, &bits) != FLOAT_OK &&
                  float_parse(literal, kind, RELEASE_NEWEST, &bits) != FLOAT_OK))
        return;
    const FloatFormat *format = float_format(kind);
    mpfr_t number, lesser;
    mpfr_init2(number, WORKING_BITS);
    mpfr_init2(lesser, WORKING_BITS);
    set_number(number, format, kind == TYPE_PPC_FP128 ? (FloatBits){bits.low, 0} : bits);
    buffer_add(out, "; value: ");
    add_shortest(out, number, format->fraction_bits + 1);
    if (kind == TYPE_PPC_FP128 && bits.high) {
        set_number(lesser, format, (FloatBits){bits.high, 0});
        buffer_add(out, " + ");
        add_shortest(out, lesser, format->fraction_bits + 1);
    }
    buffer_add(out, "\n");
    mpfr_clear(number);
    mpfr_clear(lesser);
    mpfr_free_cache();
}

/* In a module with errors, a chain of scopes or of inlined calls may be cyclic. */
enum { MAX_CHAIN_LENGTH = 256, FULL_PERCENT = 100 };

static const Node *subprogram_of(const Module *m, const Node *node) {
    for (unsigned i = 0; node && node->kind != MD_SUBPROGRAM && i < MAX_CHAIN_LENGTH; i++)
        node = value_node(m, node_scope(m, node));
    return node && node->kind == MD_SUBPROGRAM ? node : NULL;
}

static Text field_text(const Module *m, const Node *node, uint32_t field) {
    return node ? md_text(m, node_operand(m, node, field)) : TEXT("");
}

/* Appends only the first line, so that the text stays inside the comment. */
static void add_words(Buffer *out, Text words) {
    buffer_add_text(out, words.size ? text_split(&words, '\n') : TEXT("?"));
}

static void add_location(Buffer *out, const Module *m, const Node *location) {
    const Node *scope = value_node(m, node_operand(m, location, DI_LOCATION_SCOPE));
    add_words(out, scope_file_name(m, scope));
    buffer_format(out, ":%" PRIu64 ":%" PRIu64 " in ", node_number(m, location, DI_LOCATION_LINE),
                  node_number(m, location, DI_LOCATION_COLUMN));
    add_words(out, field_text(m, subprogram_of(m, scope), DI_SUBPROGRAM_NAME));
    buffer_add(out, "\n");
}

void add_debug_location(Buffer *out, const Module *m, Value node) {
    const Node *subprogram = md_node_of(m, node, MD_SUBPROGRAM);
    if (subprogram) {
        buffer_add(out, "; ");
        add_words(out, scope_file_name(m, subprogram));
        buffer_format(out, ":%" PRIu64 "\n", node_number(m, subprogram, DI_SUBPROGRAM_LINE));
    }
    const Node *location = md_node_of(m, node, MD_LOCATION);
    for (unsigned i = 0; location && i < MAX_CHAIN_LENGTH; i++) {
        buffer_add(out, i ? "; inlined at " : "; ");
        add_location(out, m, location);
        location = md_node_of(m, node_operand(m, location, DI_LOCATION_INLINED_AT), MD_LOCATION);
    }
}

static Text described_name(const Module *m, uint64_t guid) {
    const NamedMetadata *descriptors = probe_descriptors(m);
    for (uint32_t i = 0; descriptors && i < descriptors->nodes.count; i++) {
        const Node *descriptor = value_node(m, descriptors->nodes.items[i]);
        Value own = descriptor ? node_operand(m, descriptor, DESCRIPTOR_GUID) : NO_VALUE;
        if (constant_is_integer(m, own) && constant_unsigned(m, own) == guid)
            return field_text(m, descriptor, DESCRIPTOR_NAME);
    }
    return TEXT("");
}

/* Returns the name of the function that contained the instruction before any inlining. */
static Text original_function_name(const Module *m, const Inst *inst) {
    const Node *subprogram = subprogram_of(m, value_node(m, inst->dbg));
    return subprogram ? subprogram_name(m, subprogram) : TEXT("");
}

static void add_probe_line(Buffer *out, ProbeKind kind, uint64_t index, Text function,
                           double percent) {
    buffer_format(out, "; %s probe %" PRIu64 " of ", probe_kind_names[kind], index);
    add_words(out, function);
    buffer_format(out, ", factor %.4g%%\n", percent);
}

/* `llvet probes` finds the same information, but reads the whole module to do so. */
void add_probe(Buffer *out, const Module *m, const Inst *inst) {
    ProbeId id;
    if (block_probe_of(m, inst, &id)) {
        Value factor = call_argument(m, inst, PROBE_FACTOR);
        Text name = described_name(m, id.guid);
        if (constant_is_integer(m, factor))
            add_probe_line(
                out, PROBE_BLOCK, id.index, name.size ? name : original_function_name(m, inst),
                (double)FULL_PERCENT * ((double)constant_unsigned(m, factor) / (double)UINT64_MAX));
        return;
    }
    CallProbe probe = probe_of_location(m, inst->dbg);
    if (probe.discriminator && is_real_call(m, inst) && probe_descriptors(m))
        add_probe_line(out,
                       probe.kind == PROBE_INDIRECT_CALL ? PROBE_INDIRECT_CALL : PROBE_DIRECT_CALL,
                       probe.index, original_function_name(m, inst), probe.percent);
}
