/* libc-format: a constant format of the printf or scanf family against the call's arguments. What
 * is not standard C, such as `%1$d` or a library's own conversion, ends the comparison. */
#include "verify/lint/ub/checker.h"

#include "ir/analysis/pointers.h"
#include "ir/target/target.h"

enum { INT_BITS = 32, LONG_LONG_BITS = 64, FLOAT_BYTES = 4, DOUBLE_BYTES = 8 };
/* The width of a `long` or `size_t` on an unknown target. It is no less than that of an int. */
enum { UNKNOWN_BITS = INT_BITS + 1 };

typedef enum { WANT_NOTHING, WANT_INTEGER, WANT_DOUBLE, WANT_LONG_DOUBLE, WANT_POINTER } Want;

typedef struct {
    Text text; /* from its `%` on */
    Want want;
    unsigned bits;       /* of an integer */
    unsigned stars;      /* ints that come before its own argument */
    uint64_t written;    /* for scanf: the bytes that it stores, or 0 if that is not known */
    bool has_length;     /* a modifier such as `l` */
    bool reads_a_string; /* up to the zero */
} FormatSpec;

/* The first disagreement of a call with one format. */
typedef struct {
    enum { FAULT_NONE, FAULT_MISSING, FAULT_TYPE, FAULT_SIZE } kind;
    uint32_t operand;
    FormatSpec conversion;
} Fault;

typedef struct {
    UbChecker *ub;
    const Inst *call;
    bool scans;
    uint32_t first_operand; /* after the format */
    CTypes types;
} Formatting;

static bool take_all(Text *rest, const char *letters) {
    bool has_any = false;
    while (text_consume_any(rest, letters))
        has_any = true;
    return has_any;
}

/* A width or precision. Returns how many arguments it takes. */
static unsigned take_amount(Text *rest) {
    take_all(rest, "0123456789");
    return text_consume_any(rest, "*");
}

/* The bits of the integer that a length modifier names, or 0 if there is none. */
static unsigned take_length(const Formatting *formatting, Text *rest) {
    if (text_consume(rest, "hh"))
        return CHAR_BIT;
    if (text_consume(rest, "h"))
        return 2 * CHAR_BIT;
    if (text_consume(rest, "ll") || text_consume_any(rest, "Ljq"))
        return LONG_LONG_BITS;
    if (text_consume_any(rest, "zt"))
        return formatting->types.pointer_bits;
    return text_consume(rest, "l") ? formatting->types.long_bits : 0;
}

#define INTEGER_LETTERS "diouxX"
#define FLOAT_LETTERS "aAeEfFgG"

/* Both take what follows a `%`, and return false if it is no conversion that they know. */

static bool take_print(const Formatting *formatting, Text *rest, FormatSpec *conversion) {
    take_all(rest, "-+ #0'");
    conversion->stars = take_amount(rest);
    bool has_precision = text_consume_any(rest, ".");
    if (has_precision)
        conversion->stars += take_amount(rest);
    bool is_long_double = text_starts_with(*rest, "L"),
         is_long_long = text_starts_with(*rest, "ll") || text_starts_with(*rest, "q");
    unsigned bits = take_length(formatting, rest);
    conversion->has_length = bits;
    conversion->reads_a_string = !has_precision && !bits && text_starts_with(*rest, "s");
    conversion->bits = text_starts_with(*rest, "c") ? INT_BITS : MAX(bits, INT_BITS);
    if (text_consume_any(rest, INTEGER_LETTERS "c"))
        conversion->want = WANT_INTEGER;
    else if (!is_long_long && text_consume_any(rest, FLOAT_LETTERS))
        conversion->want = is_long_double ? WANT_LONG_DOUBLE : WANT_DOUBLE;
    else if (text_consume_any(rest, "spn"))
        conversion->want = WANT_POINTER;
    else
        return text_consume_any(rest, "%m");
    return true;
}

/* A `]` that comes first is a member of the set. */
static bool take_set(Text *rest) {
    text_consume_any(rest, "^");
    text_consume_any(rest, "]");
    text_split(rest, ']');
    return rest->bytes;
}

static bool take_scan(const Formatting *formatting, Text *rest, FormatSpec *conversion) {
    if (text_consume_any(rest, "%"))
        return true;
    conversion->want = text_consume_any(rest, "*") ? WANT_NOTHING : WANT_POINTER;
    take_all(rest, "0123456789");
    unsigned bits = take_length(formatting, rest);
    if (text_consume_any(rest, INTEGER_LETTERS "n"))
        conversion->written = (bits ? bits : INT_BITS) / CHAR_BIT;
    else if (text_consume_any(rest, FLOAT_LETTERS))
        conversion->written = bits ? DOUBLE_BYTES : FLOAT_BYTES;
    else
        return text_consume_any(rest, "scp") || (text_consume_any(rest, "[") && take_set(rest));
    return true;
}

/* Returns false at the end of the format, or of what can be understood. */
static bool next_conversion(const Formatting *formatting, Text *rest, FormatSpec *conversion) {
    text_split(rest, '%');
    if (!rest->bytes)
        return false;
    *conversion = (FormatSpec){.text = {rest->bytes - 1, 0}};
    if (!(formatting->scans ? take_scan : take_print)(formatting, rest, conversion))
        return false;
    conversion->text.size = (size_t)(rest->bytes - conversion->text.bytes);
    return true;
}

static bool widths_agree(uint64_t a, uint64_t b) {
    return a == b || ((a == UNKNOWN_BITS || b == UNKNOWN_BITS) && MIN(a, b) >= INT_BITS &&
                      MAX(a, b) <= LONG_LONG_BITS);
}

/* Whether an argument gives the library the bits that the conversion reads. Some ABIs pass other
 * types as aggregates and vectors, so only scalars are checked. */
static bool argument_fits(const Formatting *formatting, uint32_t operand, FormatSpec conversion) {
    const Module *m = formatting->ub->m;
    TypeId type = operand_type(m, formatting->call, operand),
           long_double = formatting->types.long_double;
    bool is_pointer = type_is_pointer(m, type);
    if (!type_is_integer(m, type) && !type_is_float(type) && !is_pointer)
        return true;
    AttrSetId attrs = argument_attrs(m, formatting->call, operand - 1);
    uint64_t bits = is_pointer ? formatting->types.pointer_bits : type_get(m, type)->count;
    if (attr_set_has(m, attrs, ATTR_SIGNEXT) || attr_set_has(m, attrs, ATTR_ZEROEXT))
        bits = MAX(bits, INT_BITS);
    switch (conversion.want) {
    case WANT_INTEGER:
        return !type_is_float(type) && widths_agree(bits, conversion.bits) &&
               (!is_pointer || conversion.has_length);
    case WANT_DOUBLE:
        return type.id == TYPE_DOUBLE;
    case WANT_LONG_DOUBLE: /* Some ABIs pass it by reference, or as an integer. */
        if (!type_is_float(type))
            return is_pointer || bits >= LONG_LONG_BITS;
        return long_double.id ? type.id == long_double.id : type.id > TYPE_FLOAT;
    default: /* An integer will do if it is only printed, or may hold an address. */
        return is_pointer ||
               (type_is_integer(m, type) && widths_agree(bits, formatting->types.pointer_bits) &&
                (text_ends_with(conversion.text, "p") ||
                 value_computation(m, inst_operand(m, formatting->call, operand)).opcode ==
                     OP_PTRTOINT));
    }
}

static bool lacks_room(UbChecker *ub, AbstractValue pointer, const void *context) {
    return overruns_object(ub, pointer, ((const FormatSpec *)context)->written);
}

/* Checks the argument at `*next`, and advances past it. */
static Fault check_argument(const Formatting *formatting, uint32_t *next, FormatSpec conversion) {
    UbChecker *ub = formatting->ub;
    const Inst *call = formatting->call;
    if (formatting->types.pads_arguments && *next < inst_call(ub->m, call)->argument_count &&
        constant_is_undefined(ub->m, inst_operand(ub->m, call, *next)) &&
        type_is_integer(ub->m, operand_type(ub->m, call, *next)) &&
        (conversion.want == WANT_LONG_DOUBLE || !argument_fits(formatting, *next, conversion)))
        ++*next;
    uint32_t operand = (*next)++;
    Fault fault = {FAULT_NONE, operand, conversion};
    if (operand > inst_call(ub->m, call)->argument_count)
        fault.kind = FAULT_MISSING;
    else if (!argument_fits(formatting, operand, conversion))
        fault.kind = FAULT_TYPE;
    else if (all_alternatives(ub, absint_operand(&ub->fa, call, operand), lacks_room, &conversion))
        fault.kind = FAULT_SIZE;
    return fault;
}

/* Up to its zero. It is empty if it is unknown, or so long that reading it for each call would cost
 * more than the file's size. */
static Text format_text(const UbChecker *ub, AbstractValue pointer) {
    enum { MOST_BYTES = 2048 };
    Text bytes = absint_constant_bytes(&ub->fa, pointer);
    const char *zero = bytes.size ? memchr(bytes.bytes, 0, MIN(bytes.size, MOST_BYTES)) : NULL;
    return zero ? (Text){bytes.bytes, (size_t)(zero - bytes.bytes)} : TEXT("");
}

/* With `checks_strings`, it also hands the arguments of `%s` to libc-string. */
static Fault find_fault(const Formatting *formatting, AbstractValue format, bool checks_strings) {
    UbChecker *ub = formatting->ub;
    Text rest = format_text(ub, format);
    uint32_t operand = formatting->first_operand;
    Fault fault = {0};
    for (FormatSpec conversion; !fault.kind && next_conversion(formatting, &rest, &conversion);) {
        FormatSpec star = {.text = conversion.text, .want = WANT_INTEGER, .bits = INT_BITS};
        for (unsigned i = 0; i < conversion.stars && !fault.kind; i++)
            fault = check_argument(formatting, &operand, star);
        if (fault.kind || conversion.want == WANT_NOTHING)
            continue;
        fault = check_argument(formatting, &operand, conversion);
        if (checks_strings && !fault.kind && conversion.reads_a_string) {
            Precondition pre = {.av = absint_operand(&ub->fa, formatting->call, fault.operand),
                                .origin = inst_value(ub->m, formatting->call),
                                .operand = fault.operand};
            check_string(ub, formatting->call, &pre);
            check_use_after_free(ub, formatting->call, &pre);
        }
    }
    return fault;
}

static bool has_fault(UbChecker *ub, AbstractValue format, const void *context) {
    (void)ub;
    return find_fault(context, format, false).kind;
}

static const char *show_wanted(const Module *m, FormatSpec conversion) {
    static const char *const names[] = {
        [WANT_DOUBLE] = "double", [WANT_LONG_DOUBLE] = "a long double", [WANT_POINTER] = "ptr"};
    if (conversion.want == WANT_INTEGER)
        return conversion.bits == INT_BITS       ? "i32"
               : conversion.bits == UNKNOWN_BITS ? "i32 or i64"
                                                 : "i64";
    return conversion.want == WANT_POINTER && m->has_typed_pointers ? "a pointer"
                                                                    : names[conversion.want];
}

static Diagnostic *report_type(UbChecker *ub, const Inst *call, Fault fault, const char *spelling) {
    const Module *m = ub->m;
    TypeId type = operand_type(m, call, fault.operand);
    Diagnostic *diagnostic = ub_report_operand(
        ub, call, fault.operand, RULE_LIBC_FORMAT, "this argument is %s, but '%s' takes %s",
        show_type(ub->v, type), spelling, show_wanted(ub->m, fault.conversion));
    if (type.id == TYPE_FLOAT && fault.conversion.want == WANT_DOUBLE)
        return diagnostic_help(diagnostic,
                               "widen it with fpext, as C does for a variable argument");
    if (type_is_integer(m, type) && fault.conversion.want == WANT_INTEGER &&
        type_get(m, type)->count < fault.conversion.bits)
        return diagnostic_help(diagnostic, "widen it with sext or zext");
    return diagnostic_help(diagnostic, "convert the argument, or change the conversion");
}

static Diagnostic *report_fault(const Formatting *formatting, Fault fault) {
    UbChecker *ub = formatting->ub;
    const Inst *call = formatting->call;
    const char *spelling = show_text(ub->v, fault.conversion.text);
    if (fault.kind == FAULT_TYPE)
        return report_type(ub, call, fault, spelling);
    if (fault.kind == FAULT_MISSING)
        return diagnostic_help(
            ub_report_operand(ub, call, formatting->first_operand - 1, RULE_LIBC_FORMAT,
                              "the call has no argument for '%s' in this format", spelling),
            "pass one, or write %%%% for a percent sign");
    Value object = first_alternative(ub, absint_operand(&ub->fa, call, fault.operand)).base;
    Diagnostic *diagnostic =
        ub_report_operand(ub, call, fault.operand, RULE_LIBC_FORMAT,
                          "'%s' stores %" PRIu64 " bytes, more than %s has room for", spelling,
                          fault.conversion.written, show_value(ub->v, object));
    return diagnostic_help(note_object(ub, diagnostic, object),
                           "change the conversion to suit the variable's type");
}

/* Without a triple, only the data layout may tell the width of a pointer, and an int is taken to
 * have 32 bits. */
static CTypes c_types_of(const Module *m) {
    CTypes types = target_c_types(&m->target);
    uint32_t laid_out = m->layout_string.id ? data_layout_pointer(&m->layout, 0)->bits : 0;
    if (laid_out && laid_out < INT_BITS)
        return (CTypes){0};
    if (types.int_bits && (!laid_out || laid_out == types.pointer_bits))
        return types;
    bool is_usual =
        m->target.arch == ARCH_UNKNOWN && (laid_out == INT_BITS || laid_out == LONG_LONG_BITS);
    return (CTypes){module_has_unknown_target(m) ? 0 : INT_BITS, UNKNOWN_BITS,
                    is_usual ? (uint8_t)laid_out : UNKNOWN_BITS, NO_TYPE, true};
}

/* The printf of a graphics processor takes floats and vectors, and a small one has a 16-bit int. */
static bool has_usual_library(const Module *m, CTypes types) {
    return types.int_bits == INT_BITS && target_has_c_library(&m->target) &&
           !named_metadata_find(m, TEXT("opencl.ocl.version"));
}

void check_format(UbChecker *ub, const Inst *call, const LibraryFunction *library) {
    const Module *m = ub->m;
    uint32_t operand = (uint32_t)strlen(library->parameters);
    Formatting formatting = {ub, call, library->role == LIBRARY_SCAN, operand + 1, c_types_of(m)};
    if (!type_is_plain_pointer(m, operand_type(m, call, operand)) ||
        !has_usual_library(m, formatting.types))
        return;
    AbstractValue format = absint_operand(&ub->fa, call, operand);
    Fault fault = find_fault(&formatting, first_alternative(ub, format), format.kind != AV_CHOICE);
    if (!fault.kind || !all_alternatives(ub, format, has_fault, &formatting))
        return;
    diagnostic_note(report_fault(&formatting, fault),
                    value_loc(m, first_alternative(ub, format).base), "the format is here");
}
